import { plural } from '../../formats/wording.ts';
import { COVERAGE } from '../../googlebot/coverage.ts';
import type { Audit } from '../audit.ts';
import { routeOf, whyNotIndexable } from '../route.ts';
import type { Nodes } from '../site.ts';

export const trafficAtRisk: Audit<'url'> = {
  id: 'traffic-at-risk',
  severity: 'error',
  title: 'A page with clicks from Google cannot be indexed',
  rule: 'The URL has at least one click in the imported Search Console data. Following its redirects and canonicals ends in a loop, or at a URL that is known not to be indexable.',
  why: 'Search Console shows visitors coming to it. They stop once Google crawls it again and drops it.',
  fix: 'Make it indexable again, or redirect it permanently to the page that replaces it.',
  applies: ({ hasClicks }) => hasClicks,
  check({ url, row: { clicks } }, { nodes }) {
    if (!clicks) return null;
    const end = deadEndOf(url, nodes, new Set());
    const cause = end && (end.url === url ? end.why : `It hands over to ${end.url}: ${end.why}`);
    return cause && `${plural(clicks, 'click')}. ${cause}`;
  },
};

/** Follows redirects and canonicals. Null if they end at a page that can be indexed, or where the crawl cannot tell. */
function deadEndOf(url: string, nodes: Nodes, seen: Set<string>): { url: string; why: string } | null {
  const { finalUrl, end, error } = routeOf(url, nodes);
  if (error) return { url, why: COVERAGE.redirectError };
  const why = whyNotIndexable(end);
  if (why === null || why === COVERAGE.resource) return null;
  const canonical = why === COVERAGE.alternate && end?.result?.canonical;
  if (!canonical) return { url: finalUrl, why };
  if (seen.has(finalUrl)) return { url: finalUrl, why: 'Its canonicals form a loop' };
  return deadEndOf(canonical, nodes, seen.add(finalUrl));
}
