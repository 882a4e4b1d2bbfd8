// What a response's body says. It is read when it is fetched, and again from its WARC record if a later botsight needs more.
import { isSuccess } from '../googlebot/status.ts';
import type { HostMap } from '../googlebot/url.ts';
import { type HeaderList, headerValue } from './headers.ts';
import type { WantsBlocks } from './html/extract.ts';
import type { PageFacts, PastCut } from './html/facts.ts';
import { isHtml, readPage } from './html/read-page.ts';
import { readSitemap } from './sitemap/read.ts';
import type { Sitemap } from './sitemap/sitemap.ts';

interface Response extends Pick<Parameters<typeof readPage>[0], 'body' | 'tail'> {
  readonly status: number;
  readonly mimeType: string | null;
  readonly headers: HeaderList;
  readonly truncated: boolean;
}

export interface Reading {
  readonly url: string;
  /** Why the URL is wanted. Only a `page` and a `sitemap` are read. */
  readonly role: string;
  readonly hostMap: HostMap | undefined;
  readonly blocks: WantsBlocks;
}

export interface Content {
  readonly raw?: PageFacts;
  readonly pastCut?: PastCut;
  readonly sitemap?: Sitemap;
}

export async function readContent(response: Response, { url, role, hostMap, blocks }: Reading): Promise<Content> {
  const { status, mimeType, headers, body, tail, truncated } = response;
  if (!isSuccess(status)) return {};
  if (role === 'sitemap') return { sitemap: await readSitemap(body, { hostMap, truncated }) };
  if (role !== 'page' || !isHtml(mimeType, body)) return {};
  const contentType = headerValue(headers, 'content-type');
  const { raw, pastCut } = readPage({ body, tail, contentType, url, hostMap, blocks });
  return { raw, pastCut };
}
