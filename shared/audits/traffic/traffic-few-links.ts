import { plural } from '../../formats/wording.ts';
import type { Audit } from '../audit.ts';

const MIN_CLICKS = 10;
const MAX_INLINKS = 2;

export const trafficFewLinks: Audit<'page'> = {
  id: 'traffic-few-links',
  severity: 'notice',
  title: 'A page with clicks from Google has few internal links',
  rule: `An indexable page has ${MIN_CLICKS} or more clicks in the imported Search Console data, and at most ${MAX_INLINKS} pages link to it. Start URLs are left out. Not checked with \`--list\`, or if a budget, a stop or an exclusion left URLs out.`,
  why: 'It ranks with little help from the rest of the site, so more links are a cheap way to lift it.',
  fix: 'Link to it from related pages, with text that says what it is about.',
  needsWholeSite: true,
  applies: ({ hasClicks, sawAllLinks }) => hasClicks && sawAllLinks,
  check({ url, indexable, row: { clicks, inlinks } }, { seedTargets }) {
    const isWeak = indexable && inlinks <= MAX_INLINKS && !seedTargets.has(url);
    return (
      isWeak &&
      !!clicks &&
      clicks >= MIN_CLICKS &&
      `${plural(clicks, 'click')}, and links from ${plural(inlinks, 'page')}`
    );
  },
};
