import { listed } from '../../formats/wording.ts';
import { lostItems } from '../../googlebot/parity.ts';
import { type Audit, comparesDevices, type DevicePage } from '../audit.ts';
import { internalPathOf } from '../versions.ts';

export const mobileMissingLinks: Audit<'parity'> = {
  id: 'mobile-missing-links',
  severity: 'warning',
  title: 'The mobile page lacks links that the desktop page has',
  rule: 'With `--parity`, the desktop page links to more of the site’s URLs than the mobile page. Links are compared by path and query, so an `m.` host makes no difference.',
  why: 'Google follows the links of the mobile page, so their targets are found later and count for less.',
  fix: 'Keep the links on mobile, if need be in a folded menu.',
  applies: comparesDevices,
  check({ mobile, desktop }) {
    const pageUrls = [mobile.url, desktop.url];
    // A link to the page itself, or to its other version, leads to nothing new.
    const pathsOf = ({ signals }: DevicePage): string[] =>
      signals.links.flatMap(({ url }) => (pageUrls.includes(url) ? [] : (internalPathOf(url, pageUrls) ?? [])));
    const lost = lostItems(pathsOf(desktop), pathsOf(mobile));
    return lost.length > 0 && `Only on desktop: ${listed(lost)}`;
  },
};
