import { type HostMap, resolveUrl } from '../../googlebot/url.ts';
import { type Anchor, Collector } from './collector.ts';
import type { Link, PageFacts, PageResource } from './facts.ts';
import { fragmentsOf } from './fragments.ts';
import { LIMITS, label } from './limits.ts';
import { type Resolve, resolverFor } from './references.ts';
import { parseRefresh } from './refresh.ts';
import type { Stretch } from './text.ts';
import { walk } from './walk.ts';

/** Whether to give a page's text block by block. */
export type WantsBlocks = boolean | 'if-scriptable';

interface ExtractOptions {
  readonly hostMap?: HostMap;
  readonly blocks?: WantsBlocks;
  /** True for a rendered DOM, where the content of `<noscript>` is inert. */
  readonly scripting?: boolean;
  /** What `html` was decoded from. Queries are percent-encoded in it. */
  readonly encoding?: string;
}

export function extractPage(html: string, url: string, options: ExtractOptions = {}): PageFacts {
  return extractWithText(html, url, options).facts;
}

export interface Extracted {
  readonly facts: PageFacts;
  /** The text that `PageFacts.text` summarises. */
  readonly mainText: string;
}

export function extractWithText(html: string, url: string, options: ExtractOptions): Extracted {
  const page = new Collector(html.length);
  const headEndedBy = walk(html, page, options.scripting ?? false);
  const { metadata, content } = page;
  const base = resolveUrl(metadata.base ?? '', url) ?? url;
  const resolve = resolverFor(base, options.hostMap, options.encoding);
  const isJump = (href: string): boolean => base === url && href.startsWith('#');
  const targets = page.anchors.map(({ href }) => (isJump(href) ? url : resolve(href)));
  const { text, summary } = content.summarise(page.anchors, linkedHeadings(page, targets, url));
  const facts: PageFacts = {
    title: metadata.title,
    description: metadata.description,
    lang: metadata.lang,
    viewport: metadata.viewport,
    headings: page.headings.map(({ level, start, end }) => ({ level, text: content.labelBetween(start, end) })),
    links: distinctLinks(page, targets, isJump),
    uncrawlableLinks: [...page.uncrawlableLinks],
    resources: distinctResources(resolveAll(page.resources, resolve)),
    canonicals: resolveAll(metadata.canonicals.slice(0, LIMITS.items), resolve),
    hreflang: resolveAll(metadata.hreflang.slice(0, LIMITS.hreflang), resolve),
    mobileAlternate: metadata.mobileAlternate ? resolve(metadata.mobileAlternate) : null,
    feeds:
      metadata.feeds.length > 0
        ? metadata.feeds.slice(0, LIMITS.items).flatMap((feed) => resolve(feed) ?? [])
        : undefined,
    robotsMeta: metadata.robotsMeta.slice(0, LIMITS.items),
    refresh: firstRefresh(page, base, options.hostMap),
    structuredData: page.structuredData.blocks,
    richResults: page.structuredData.richResults(html, url, base),
    fragments: fragmentsOf(page, targets, url),
    siteVerification: metadata.siteVerification.slice(0, LIMITS.items),
    headEndedBy: headEndedBy && label(headEndedBy),
    scriptable: page.scriptable,
    text: summary,
    pageChars: content.pageChars(),
    blocks: (options.blocks === 'if-scriptable' ? page.scriptable : options.blocks) ? content.blocks() : undefined,
  };
  return { facts, mainText: text };
}

/** The text that `PageFacts.text` summarises. */
export function mainText(html: string): string {
  const page = new Collector(html.length);
  walk(html, page, true);
  return page.content.main();
}

/** Each anchor's URL. */
type Targets = readonly (string | null)[];

function distinctLinks(page: Collector, targets: Targets, isJump: (href: string) => boolean): Link[] {
  const links = new Map<string, Link>();
  for (let index = 0; index < targets.length; index++) {
    const { href, nofollow, position: own, fallback, start, end } = page.anchors[index] as Anchor;
    const url = targets[index];
    // A jump within the page leads nowhere new.
    if (!url || isJump(href)) continue;
    const earlier = links.get(url);
    const leads = !earlier || (own === 'content' && earlier.position !== 'content');
    if (!leads && earlier.text && !earlier.nofollow) continue;
    const ownText = page.content.labelBetween(start, end) || label(fallback ?? '');
    const text = leads ? ownText || (earlier?.text ?? '') : earlier.text || ownText;
    const link = { url, text, position: leads ? own : earlier.position };
    links.set(url, nofollow && (!earlier || earlier.nofollow) ? { ...link, nofollow } : link);
  }
  return [...links.values()];
}

/** The headings that are wholly a link to another page, as a teaser's is. */
function linkedHeadings({ headings, anchors }: Collector, targets: Targets, pageUrl: string): Stretch[] {
  // A heading's stretch can take in the white space around the link.
  const slack = 2;
  let next = 0;
  return headings.filter(({ start, end = start }) => {
    while (next < anchors.length && (anchors[next]?.end ?? 0) < Math.max(end - slack, start + 1)) next++;
    const anchor = anchors[next];
    if (!anchor || anchor.start > start + slack) return false;
    // A post's title often links to the post, which is also served with a query or with another final slash.
    const target = targets[next] ?? null;
    return target !== null && target !== pageUrl && !isSamePath(target, pageUrl);
  });
}

function isSamePath(target: string, pageUrl: string): boolean {
  return target.replace(/\/$/, '') === pageUrl.replace(/\/?(\?.*)?$/, '');
}

function resolveAll<Item extends { url: string }>(items: readonly Item[], resolve: Resolve): Item[] {
  return items.flatMap((item) => {
    const url = resolve(item.url);
    return url ? [{ ...item, url }] : [];
  });
}

function distinctResources(resources: readonly PageResource[]): PageResource[] {
  const byUrl = new Map<string, PageResource>();
  for (const resource of resources) if (!byUrl.has(resource.url)) byUrl.set(resource.url, resource);
  return [...byUrl.values()].slice(0, LIMITS.resources);
}

/** One that a browser would follow comes before one in `<noscript>`. */
function firstRefresh({ metadata }: Collector, base: string, hostMap?: HostMap): PageFacts['refresh'] {
  const refreshes = metadata.refreshes.slice(0, LIMITS.items).flatMap(({ content, inNoscript }) => {
    const refresh = parseRefresh(content, base, hostMap);
    return refresh ? [{ ...refresh, inNoscript }] : [];
  });
  return refreshes.find((refresh) => !refresh.inNoscript) ?? refreshes[0] ?? null;
}
