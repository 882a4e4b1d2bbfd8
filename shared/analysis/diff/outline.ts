// The little that a comparison must look up in a crawl. Two whole indexes would not fit a function's memory.
import { isConclusiveStatus } from '../../audits/route.ts';
import type { RowNode, TracedNode, UrlNode, UrlResult } from '../../audits/site.ts';
import { isSuccess } from '../../googlebot/status.ts';
import type { Summary } from '../../model/results.ts';
import { Column, sharedBytes } from '../compact/column.ts';
import { NOT_FOUND, Numbering, type Numbers, numberOf } from '../compact/numbering.ts';
import { toJson, ValueReader, type Values, ValuesBuilder } from '../compact/values.ts';
import { extentOf } from '../extent.ts';
import type { IndexedCrawl } from '../index/indexed-crawl.ts';
import { type JudgedIndex, nodesOf } from '../index/nodes.ts';
import { kindOf } from '../verdict.ts';
import { withoutCacheBuster } from './cache-busting.ts';
import { type Hosts, hostsOf } from './rebase.ts';

const MARK = { row: 1, referenced: 2, reached: 4, read: 8, listed: 16, notSampled: 32, renderChanges: 64 };

interface Outline {
  readonly ids: Numbers;
  readonly marks: Uint8Array;
  readonly redirects: Values<string>;
  /** The URLs of the assets that have a query, without their cache busters. */
  readonly assets: Numbers;
  /** By the asset's number. 0 for none. */
  readonly assetStatuses: Uint32Array;
}

export interface Outlined extends Hosts, Pick<Summary, 'complete' | 'unreadSitemaps'> {
  readonly outline: Outline;
}

export interface OutlinedRow extends Pick<UrlResult, 'notSampled' | 'renderChanges'> {
  readonly id: number;
  readonly isReferenced: boolean;
  readonly isReached: boolean;
  /** It was reached, and answered with its content. */
  readonly isRead: boolean;
  readonly isListed: boolean;
  readonly redirectsTo: string | undefined;
}

interface OutlineReader {
  rowAt(url: string): OutlinedRow | undefined;
  /** An asset whose URL differs from `url` only in its cache buster. */
  assetLike(url: string): { readonly status: number | null } | undefined;
}

/** Linked or listed, and not just known from a previous crawl. */
export const isReferenced = (url: Pick<UrlNode, 'source'> | undefined): boolean =>
  url !== undefined && url.source !== 'previous';

/** Whether the site gave its real answer, and the crawl saw all of it. */
export const isReached = ({ result }: RowNode<TracedNode>): boolean =>
  isConclusiveStatus(result.status) && !result.cutShort;

export function outlineCrawl(crawl: IndexedCrawl): Outlined {
  const { complete, unreadSitemaps } = extentOf(crawl);
  return { ...hostsOf(crawl), complete, unreadSitemaps, outline: outlineOf(crawl.index) };
}

function outlineOf(index: JudgedIndex): Outline {
  const marks = sharedBytes(index.count);
  const [redirects, assets, assetStatuses] = [new ValuesBuilder<string>(), new Numbering(), new Column()];
  for (const node of nodesOf(index).rows()) {
    const { id, result } = node;
    const [referenced, reached] = [isReferenced(node), isReached(node)];
    marks[id] =
      MARK.row |
      (referenced ? MARK.referenced : 0) |
      (reached ? MARK.reached : 0) |
      (reached && isSuccess(result.status ?? 0) ? MARK.read : 0) |
      (node.sitemap === null ? 0 : MARK.listed) |
      (result.notSampled ? MARK.notSampled : 0) |
      (result.renderChanges ? MARK.renderChanges : 0);
    const next = result.redirect?.url ?? result.servedAt;
    if (next) redirects.set(id, toJson(next));
    if (referenced && node.url.includes('?') && kindOf(node) === 'asset')
      assetStatuses.set(assets.add(withoutCacheBuster(node.url)), result.status ?? 0);
  }
  return {
    ids: index.ids,
    marks,
    redirects: redirects.finish(),
    assets: assets.finish(),
    assetStatuses: assetStatuses.finish(),
  };
}

export function readOutline(outline: Outline): OutlineReader {
  const redirects = new ValueReader(outline.redirects);
  return {
    rowAt(url) {
      const id = numberOf(outline.ids, url);
      const marks = id === NOT_FOUND ? 0 : (outline.marks[id] as number);
      if (marks === 0) return undefined;
      return {
        id,
        isReferenced: (marks & MARK.referenced) > 0,
        isReached: (marks & MARK.reached) > 0,
        isRead: (marks & MARK.read) > 0,
        isListed: (marks & MARK.listed) > 0,
        notSampled: (marks & MARK.notSampled) > 0,
        renderChanges: (marks & MARK.renderChanges) > 0,
        redirectsTo: redirects.get(id),
      };
    },
    assetLike(url) {
      const number = numberOf(outline.assets, withoutCacheBuster(url));
      return number === NOT_FOUND ? undefined : { status: outline.assetStatuses[number] || null };
    },
  };
}
