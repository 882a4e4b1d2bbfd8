// Finds the crawl's URL for a path in a log.
import { isSuccess } from '../googlebot/status.ts';
import { hostOf, pathOf } from '../googlebot/url.ts';
import type { PageRow } from '../model/results.ts';
import { FILES } from '../store/layout.ts';
import { readJsonLines } from '../store/packing.ts';
import type { StoredCrawl } from '../store/stored-crawl.ts';
import { bareHostOf } from './hosts.ts';

/** What the crawl knows of a URL. */
export type Known = Pick<PageRow, 'url' | 'kind' | 'outcome' | 'status' | 'indexable'> & {
  readonly linked: boolean;
  readonly isHtml: boolean;
};

/** By host name, and then by path. */
export type KnownUrls = Map<string, Map<string, Known>>;

/** One spelling for a path, whichever of its characters are percent-encoded: servers such as IIS log them decoded. */
export function keyOf(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}

export async function knownUrls({ blobs }: StoredCrawl): Promise<KnownUrls> {
  const hosts = new Map<string, Map<string, Known>>();
  for await (const row of readJsonLines<PageRow>(blobs, FILES.pages)) {
    const { url, kind, outcome, status, indexable } = row;
    const [host, key] = [bareHostOf(hostOf(url)), keyOf(pathOf(url))];
    const paths = hosts.get(host) ?? new Map<string, Known>();
    const linked = row.depth !== null || row.inlinks > 0 || kind === 'asset' || row.source === 'annotation';
    const known = { url, kind, outcome, status, indexable, linked, isHtml: row.contentType?.includes('html') ?? false };
    hosts.set(host, paths.set(key, eitherOf(known, paths.get(key))));
  }
  return hosts;
}

export function pageAt(known: KnownUrls, hosts: readonly string[], path: string): Known | undefined {
  const pages = hosts.flatMap((host) => known.get(host)?.get(keyOf(path)) ?? []);
  return pages.length > 0 ? pages.reduce((best, next) => eitherOf(next, best)) : undefined;
}

/** Of URLs that a log cannot tell apart, such as a page and its http form, the one with the content stands for both. */
function eitherOf(one: Known, other: Known | undefined): Known {
  return other ? { ...(rankOf(other) >= rankOf(one) ? other : one), linked: one.linked || other.linked } : one;
}

const rankOf = ({ indexable, status }: Pick<Known, 'indexable' | 'status'>): number =>
  Number(indexable) + Number(isSuccess(status ?? 0)) + Number(status !== null);
