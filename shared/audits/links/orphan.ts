import { listed } from '../../formats/wording.ts';
import type { Audit } from '../audit.ts';
import type { Site } from '../site.ts';

/** Most sites have a few pages that fail, which must not end the search for orphans. */
const FEW_PAGES = 10;

const areFewUnread = ({ count, share }: Site['unreadPages']): boolean => share < (count <= FEW_PAGES ? 0.5 : 0.05);

export const orphan: Audit<'url'> = {
  id: 'orphan',
  severity: 'warning',
  title: 'No path of links leads to a page',
  rule: `An indexable page is in a sitemap, but no path of followed links from a start URL leads to it, or to a page that names it as the canonical. Not checked with \`--list\`, or if a budget, a stop or an exclusion left URLs out. Nor if many linked pages may hold links that the crawl did not see: half of them, or more than ${FEW_PAGES} that make up 5%. Those are pages that failed, were refused, answered 5xx, or have scripts that did not run to the end.`,
  why: 'Google finds it only in a sitemap, crawls it seldom and ranks it lower. Visitors cannot browse to it.',
  fix: 'Link to it from a related page, or take it out of the sitemap.',
  needsWholeSite: true,
  applies: ({ sawAllLinks, unreadPages }) => sawAllLinks && areFewUnread(unreadPages),
  check(
    { url, node: { depth, sitemap, inlinks }, result, indexable },
    { canonicalsOfLinkedPages, unreadPages: { urls, count } },
  ) {
    if (!indexable || depth !== null || sitemap === null || result.role !== 'page') return null;
    // A shop often links to a product only under its collections, and those pages name this one as their canonical.
    if (canonicalsOfLinkedPages.has(url)) return null;
    const links = inlinks === 0 ? 'no crawled page links to it' : 'its only links are nofollow or on other orphans';
    const doubt = count > 0 ? `. A link may be on a page that was not read in full: ${listed(urls, count)}` : '';
    return `Listed in ${sitemap}, but ${links}${doubt}`;
  },
};
