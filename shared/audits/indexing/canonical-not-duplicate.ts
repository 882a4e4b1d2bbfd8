import { similarity } from '../../formats/html/sketch.ts';
import { quoted } from '../../formats/wording.ts';
import { COVERAGE } from '../../googlebot/coverage.ts';
import { paginationOf } from '../../googlebot/pagination.ts';
import type { Audit } from '../audit.ts';
import { isHomePage, routeOf } from '../route.ts';
import type { PageContent, UrlNode } from '../site.ts';

/** The share of a page's text that its canonical may have, and still be plainly another page. */
const MAX_SHARED = 1 / 3;
/** A canonical this much longer may be the whole of which the page is a part, which sketches are too coarse to show. */
const VIEW_ALL_FACTOR = 5;

interface Page {
  readonly url: string;
  readonly title: string | null;
  readonly text: NonNullable<PageContent['text']>;
  readonly mayBeList: boolean;
}

function pageOf(node: UrlNode | undefined): Page | null {
  const { text, title = null } = node?.content ?? {};
  if (!node?.result || !text?.words || node.result.contentUnknown) return null;
  return { url: node.url, title, text, mayBeList: text.isList ?? node.result.lacksFacts };
}

/** Estimates how much of a page's text is in another's. */
function sharedWith(own: Page['text'], other: Page['text']): number {
  // Where menus are not marked as such, they make all of a site's pages look alike.
  const sketches = (['sketch', 'proseSketch', 'paragraphSketch'] as const).map((name) => [own[name], other[name]]);
  const jaccard = Math.min(...sketches.map(([a, b]) => (a && b ? similarity(a, b) : 1)));
  return (jaccard * (own.words + other.words)) / ((1 + jaccard) * own.words);
}

/** Google recommends the whole list as the canonical of a sorted or filtered one. */
function isFilterOf(page: Page, list: Page): boolean {
  const [path, listPath] = [page, list].map(({ url }) => new URL(url).pathname.replace(/\/?$/, '/')) as [
    string,
    string,
  ];
  if (path === listPath) return page.mayBeList || !page.text.paragraphSketch;
  return page.mayBeList && path.startsWith(listPath) && !isHomePage(list.url);
}

function differenceOf(page: Page, canonical: Page): string | null {
  const [own, other] = [page.text, canonical.text];
  if (own.hash === other.hash) return null;
  const [place, canonicalPlace] = [paginationOf(page.url), paginationOf(canonical.url)];
  if (place.list === canonicalPlace.list && place.page > canonicalPlace.page && place.page > 1) {
    const isViewAll = other.words > 1.5 * own.words && sharedWith(own, other) > MAX_SHARED;
    const isSame = own.sketch === other.sketch && !own.isList;
    return isViewAll || isSame ? null : `an earlier page of the list of which this is page ${place.page}`;
  }
  const toHomePage = isHomePage(canonical.url) && !isHomePage(page.url.split('?', 1)[0] as string);
  // One page can show other text on each visit. But a template that names the home page often sets one title too.
  const mayBeSamePage = page.title === canonical.title || other.words > VIEW_ALL_FACTOR * own.words;
  if ((mayBeSamePage && !toHomePage) || isFilterOf(page, canonical) || sharedWith(own, other) > MAX_SHARED) return null;
  return `a page with other text${canonical.title ? `, titled ${quoted(canonical.title)}` : ''}`;
}

export const canonicalNotDuplicate: Audit<'page'> = {
  id: 'canonical-not-duplicate',
  severity: 'warning',
  title: 'A page’s canonical is a different page',
  rule: `The canonical page has at most about a third of this page’s text, or is an earlier page of the same paginated list. Three cases are fine: a sorted or filtered list that names the whole list, a part that names a view-all page, and a canonical with the same title or over ${VIEW_ALL_FACTOR} times as many words, unless that is the home page.`,
  why: 'If Google follows it, this page’s content is not indexed. If it does not, it chooses a canonical of its own.',
  fix: 'Make the page its own canonical. That goes for each page of a list too.',
  check({ node, result: { canonical: target } }, { nodes }) {
    if (node.coverage !== COVERAGE.alternate || !target) return null;
    const [page, canonical] = [pageOf(node), pageOf(routeOf(target, nodes).end)];
    const difference = page && canonical && differenceOf(page, canonical);
    return difference ? { evidence: `The canonical is ${target}, ${difference}`, target } : null;
  },
};
