// What audits know of the whole site. It is a view of a compact index, so there is no list of its URLs to walk.

import type { Hreflang, TextSummary } from '../formats/html/facts.ts';
import { COVERAGE, type Coverage } from '../googlebot/coverage.ts';
import type { Agent } from '../googlebot/crawlers.ts';
import type { OtherAgent } from '../googlebot/other-crawlers.ts';
import type { ImportedFields } from '../model/imports.ts';
import type { ListRow, Plan } from '../model/plan.ts';
import type { FailureCode, Role, SkipCode, UrlRecord } from '../model/records.ts';
import type { PageRow, Source } from '../model/results.ts';
import { isInScope } from '../model/scope.ts';
import type { Signals } from '../model/signals.ts';
import type { EarlierRow } from './earlier.ts';

/** As much of a URL's record as the audits of other URLs need. Equal ones are held once, so keep out what is rarely equal. */
export interface UrlResult {
  readonly role: Role;
  readonly agent: Agent;
  readonly outcome: UrlRecord['outcome'];
  readonly code: FailureCode | SkipCode | null;
  readonly reason: string | null;
  /** The failure says nothing about this URL: its host, the proxy or the crawl itself failed. */
  readonly failedUnchecked: boolean;
  readonly status: number | null;
  readonly mimeType: string | null;
  /** It is an HTML document, by its type and by its bytes. */
  readonly isHtml: boolean;
  readonly truncated: boolean;
  readonly rendered: boolean;
  /** Left out by `--render sample`. */
  readonly notSampled: boolean;
  /** Its render showed something that its HTML does not. */
  readonly renderChanges: boolean;
  /** Its render, or the comparison of its devices, did not finish. */
  readonly cutShort: boolean;
  readonly redirect: Signals['redirect'];
  /** Its redirects end at this page, and Google indexes that page's content here. `redirect` is then null. */
  readonly servedAt: string | null;
  /** The m-dot version that it names to desktops, where the crawl asked as one. */
  readonly mobileAlternate: string | null;
  /** The header or tag that says noindex, if one does. */
  readonly noindexSource: string | null;
  readonly canonical: string | null;
  /** It has little text, and scripts that the crawl did not run to the end. Its real content is then unknown. */
  readonly contentUnknown: boolean;
  /** It may hold links that the crawl did not see: it gave no real answer, or its scripts were not run to the end. */
  readonly mayHideLinks: boolean;
  /** It has only the facts that an older botsight stored, since its bytes are gone. */
  readonly lacksFacts: boolean;
  /** Why it is a soft 404, if it is. */
  readonly soft404: string | null;
}

/** What a page says, for its row and for comparing it with others. */
export interface PageContent extends Pick<PageRow, 'title' | 'description' | 'h1' | 'lang' | 'robots' | 'schemaTypes'> {
  /** For an HTML page. */
  readonly text: Omit<TextSummary, 'excerpt' | 'chars'> | null;
}

/** It is whole for a page that names another canonical. */
export type IndexedContent = Pick<PageContent, 'title' | 'text'> & Partial<PageContent>;

/** A URL before it has a verdict. Each look-up makes a new object, so compare nodes by `id`. */
export interface TracedNode {
  readonly id: number;
  readonly url: string;
  /** Null for a URL that is only referred to. */
  readonly result: UrlResult | null;
  /** As much of the result as is much quicker to read than all of it. */
  readonly brief: Omit<UrlResult, 'redirect' | 'canonical' | 'mobileAlternate' | 'servedAt' | 'contentUnknown'> | null;
  readonly depth: number | null;
  /** No path of followed links leads to it, but one that ends in a nofollow link does. */
  readonly notFollowed: boolean;
  readonly source: Source;
  readonly inlinks: number;
  /** The first sitemap that lists it. */
  readonly sitemap: string | null;
  /** From its head and its headers. */
  readonly hreflang: readonly Hreflang[];
  readonly sitemapHreflang: readonly Hreflang[];
  /** Pages show it, and every one of them says `noimageindex`. */
  readonly noImageIndex: boolean;
}

export type Likeness = 'text' | 'similarText' | 'title' | 'description';

export interface UrlNode extends TracedNode {
  readonly coverage: Coverage;
  /** Only for a URL that has a row. */
  readonly segment: string;
  readonly linkScore: number | null;
  /** Other indexable pages that it resembles. */
  readonly duplicates: Readonly<Record<Likeness, UrlNode | undefined>>;
  /** Only for a page that names another canonical, and for the page at which that canonical ends. */
  readonly content: IndexedContent | undefined;
}

/** A URL that gets a row in pages.jsonl. */
export type RowNode<Node = UrlNode> = Node & {
  readonly result: UrlResult;
  readonly brief: NonNullable<TracedNode['brief']>;
};

export interface Nodes<Node = UrlNode> {
  get(url: string): Node | undefined;
}

type UrlSet = Pick<ReadonlySet<string>, 'has'>;
type UrlMap<Value> = Pick<ReadonlyMap<string, Value>, 'get'>;

export interface Site {
  readonly plan: Plan;
  /** The hosts that were crawled. */
  readonly scope: readonly string[];
  readonly nodes: Nodes;
  /** Whether every link on the site that Google could follow was followed. */
  readonly sawAllLinks: boolean;
  /** The pages that links lead to, and that may hide further links. `urls` are the first of them. */
  readonly unreadPages: { readonly urls: readonly string[]; readonly count: number; readonly share: number };
  /** Whether the site has sitemaps, and all of them were read. */
  readonly sawAllSitemaps: boolean;
  /** Sitemaps that may exist, but gave no answer. */
  readonly unreadSitemaps: number;
  /** Whether Search Console's clicks were imported. */
  readonly hasClicks: boolean;
  /** What Search Console and the logs say of a URL that has a row. */
  readonly imported: (node: UrlNode) => ImportedFields;
  /** In a comparison. */
  readonly earlier: UrlMap<EarlierRow> | undefined;
  /** The canonicals of other URLs that links lead to. */
  readonly canonicalsOfLinkedPages: UrlSet;
  /** Where the seeds end, after their redirects. */
  readonly seedTargets: UrlSet;
  /** In list mode, the rows that name each URL and expect another. */
  readonly listRows: UrlMap<readonly ListRow[]>;
  /** Whether a page that was seen whole lacks a fragment that a link names. */
  readonly lacksFragment: (url: string, name: string) => boolean;
  /** The other crawlers that robots.txt keeps from a URL. Null if its robots.txt was not read. */
  readonly blockedFor: (url: string) => readonly OtherAgent[] | null;
}

/** The canonical of a page that would be indexable without it, if that is outside the scope. */
export function offSiteCanonicalOf({ result, coverage }: UrlNode, site: Site): string | null {
  const canonical = coverage === COVERAGE.alternate && result?.canonical;
  return canonical && !isInScope(site, canonical) ? canonical : null;
}

/** Whether Google can index a page's content: at its own URL, or at a canonical that redirects to it. */
export function hasIndexableContent({ url, result, coverage }: UrlNode, { nodes }: Site): boolean {
  return coverage === COVERAGE.indexable || nodes.get(result?.canonical ?? url)?.result?.servedAt === url;
}

export function hreflangOf({ hreflang, sitemapHreflang }: TracedNode): Hreflang[] {
  return [...hreflang, ...sitemapHreflang];
}

/** The other URLs that a page's hreflang links name. */
export function alternatesOf(node: UrlNode): string[] {
  return [...new Set(hreflangOf(node).map(({ url }) => url))].filter((url) => url !== node.url);
}
