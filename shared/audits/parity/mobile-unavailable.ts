import { type Audit, comparesDevices } from '../audit.ts';
import { isHomePage } from '../route.ts';
import { versionsOf } from '../versions.ts';

export const mobileUnavailable: Audit<'url'> = {
  id: 'mobile-unavailable',
  severity: 'error',
  title: 'Phones get an error, a block or the home page where desktops get the page',
  rule: 'With `--parity`, a desktop gets an HTML page, and a phone gets a 4xx other than 429, a 5xx, a robots.txt block or a redirect to the home page.',
  why: 'Google crawls as a phone, so it drops the page.',
  fix: 'Serve the page, or its own mobile version, to phones.',
  applies: comparesDevices,
  check({ record }) {
    const { mobile, desktop } = versionsOf(record);
    if (!mobile || desktop?.outcome !== 'fetched' || !desktop.raw) return null;
    if (mobile.outcome === 'blocked') return `The mobile page ${mobile.url} is blocked by robots.txt`;
    if (mobile.outcome !== 'fetched' || mobile.status === 429) return null;
    if (mobile.status >= 400) return `Answers ${mobile.status} on mobile, and ${desktop.status} on desktop`;
    const landing = mobile.location ?? mobile.url;
    return (
      desktop.url === record.url &&
      isHomePage(landing) &&
      !isHomePage(desktop.url) &&
      `Phones are sent to the home page, ${landing}`
    );
  },
};
