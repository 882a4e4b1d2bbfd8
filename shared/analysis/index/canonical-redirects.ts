// A canonical that redirects back to the page that names it. Google indexes the page's content under the canonical.
// https://developers.google.com/search/docs/crawling-indexing/301-redirects
// https://developers.google.com/search/docs/crawling-indexing/mobile/mobile-sites-mobile-first-indexing
import { routeOf } from '../../audits/route.ts';
import type { TracedNode, UrlResult } from '../../audits/site.ts';
import { COVERAGE } from '../../googlebot/coverage.ts';
import { CRAWLERS } from '../../googlebot/crawlers.ts';
import { sharedWords } from '../compact/column.ts';
import { coverageOf } from '../verdict.ts';
import type { IndexedNodes } from './nodes.ts';

/** A crawl as a phone never sees the desktop page, which is where the mobile version is declared. */
const MOBILE_URL = /^https?:\/\/((m|mobile|mobil|touch|sp)\.|[^/]+\/(m|mobile|mobil|sp)(\/|$))/;

function sendsPhonesTo(mobileUrl: string, url: string, { agent, mobileAlternate }: UrlResult): boolean {
  if (CRAWLERS[agent].device !== 'smartphone') return false;
  return mobileAlternate === mobileUrl || (MOBILE_URL.test(mobileUrl) && !MOBILE_URL.test(url));
}

/** For each id: that of the page whose content it has plus one, or 0. Routes then end at it, and it is judged as that page. */
export function findCanonicalRedirects(nodes: IndexedNodes<TracedNode>, count: number): Uint32Array {
  const servedAt = sharedWords(count);
  for (const { id, url, result } of nodes.pointing()) {
    if (!result?.redirect) continue;
    const { hops, end, error } = routeOf(url, nodes);
    if (error || end?.result?.canonical !== url || coverageOf(end, nodes) !== COVERAGE.alternate) continue;
    const isTemporary = hops.every((hop) => !hop.result?.redirect?.permanent);
    if (isTemporary || sendsPhonesTo(end.url, url, result)) servedAt[id] = end.id + 1;
  }
  return servedAt;
}
