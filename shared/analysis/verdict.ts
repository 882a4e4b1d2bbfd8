import { isTlsFault, routeOf } from '../audits/route.ts';
import { hreflangOf, type Nodes, type RowNode, type TracedNode, type UrlResult } from '../audits/site.ts';
import { COVERAGE, type Coverage, coverageOfStatus, isIndexableType } from '../googlebot/coverage.ts';
import { fileTypeOf, isScriptOrStylesheet } from '../googlebot/crawl-stats.ts';
import type { Role, UrlRecord } from '../model/records.ts';
import type { PageRow, Source } from '../model/results.ts';
import type { Signals } from '../model/signals.ts';
import { contentOf } from './index/url-result.ts';

/** HTML that is known only as a part of other pages. */
const isFrame = (role: Role, source: Source): boolean => role === 'page' && source === 'resource';

/** The first thing that keeps a URL out of the index, in the order in which Google meets them. */
export function coverageOf({ url, result, source, noImageIndex }: TracedNode, nodes: Nodes<TracedNode>): Coverage {
  if (!result) return COVERAGE.notCrawled;
  if (result.status === null) return coverageWithoutResponse(result);
  if (result.servedAt) return COVERAGE.indexable;
  if (result.redirect) return routeOf(url, nodes).error ? COVERAGE.redirectError : COVERAGE.redirect;
  const ofStatus = coverageOfStatus(result.status);
  if (ofStatus) return ofStatus;
  if (result.noindexSource) return COVERAGE.noindex;
  if (isFrame(result.role, source) || result.role === 'resource' || isScriptOrStylesheet(result.mimeType, url))
    return COVERAGE.resource;
  // A catch-all page has answered for a file that is missing.
  if (result.role !== 'page' && result.isHtml) return COVERAGE.resource;
  // An image that a link or a sitemap names can be indexed whatever the pages that show it say.
  if (noImageIndex && result.role === 'image' && source === 'resource') return COVERAGE.noindex;
  if (!isIndexableType(result.mimeType, url)) return COVERAGE.unsupported;
  if (result.soft404) return COVERAGE.soft404;
  return result.canonical && result.canonical !== url ? COVERAGE.alternate : COVERAGE.indexable;
}

function coverageWithoutResponse(result: UrlResult): Coverage {
  if (result.outcome === 'blocked') return COVERAGE.blocked;
  if (result.outcome === 'skipped') return COVERAGE.notCrawled;
  if (result.code === 'robots-unavailable') return COVERAGE.robotsUnreachable;
  return isTlsFault(result) ? COVERAGE.badCertificate : COVERAGE.unreachable;
}

/** A picture is an asset even where a link leads to it. */
export function kindOf({ url, brief: { role, mimeType }, source }: RowNode<TracedNode>): PageRow['kind'] {
  const type = mimeType && fileTypeOf(mimeType, url);
  return role !== 'page' ||
    isFrame(role, source) ||
    ['Image', 'Video', 'Audio', 'JavaScript', 'CSS'].includes(type ?? '')
    ? 'asset'
    : 'page';
}

/** Its `findings` are yet to come. */
export function rowOf(node: RowNode, record: UrlRecord, signals: Signals | null): PageRow {
  const { result } = node;
  const fetched = record.outcome === 'fetched' ? record : null;
  const unrendered = record.outcome === 'skipped' ? record.response : undefined;
  const response = fetched ?? unrendered;
  const own = { ...contentOf(signals), ...unrendered };
  const content = result.servedAt ? { ...own, ...node.content } : own;
  return {
    url: node.url,
    kind: kindOf(node),
    outcome: result.outcome,
    reason: result.reason,
    status: unrendered?.status ?? result.status,
    contentType: unrendered?.mimeType ?? result.mimeType,
    bytes: response?.bytes ?? 0,
    truncated: result.truncated,
    notModified: fetched?.notModified,
    depth: node.depth,
    notFollowed: node.notFollowed || undefined,
    inlinks: node.inlinks,
    inSitemap: node.sitemap !== null,
    source: node.source,
    redirectTo: result.redirect?.url ?? result.servedAt,
    title: content.title,
    description: content.description,
    canonical: result.canonical,
    words: content.text?.words ?? null,
    rendered: result.rendered,
    notSampled: fetched?.notSampled,
    renderReused: fetched?.render?.reused,
    indexable: node.coverage === COVERAGE.indexable,
    coverage: node.coverage,
    findings: [],
    h1: content.h1,
    lang: content.lang,
    robots: content.robots,
    schemaTypes: content.schemaTypes,
    hreflang: [...new Set(hreflangOf(node).map(({ lang }) => lang))].sort(),
    segment: node.segment,
    linkScore: node.linkScore,
    custom: {},
  };
}
