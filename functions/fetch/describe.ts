// From a download to its stored facts.

import pLimit from 'p-limit';
import { headerValues } from '../../shared/formats/headers.ts';
import type { WantsBlocks } from '../../shared/formats/html/extract.ts';
import type { CrawlConfig } from '../../shared/model/config.ts';
import type { Failed, Fetched, NoResponse, Role } from '../../shared/model/records.ts';
import { failed } from '../../shared/net/failures.ts';
import type { Download } from '../../shared/net/response-cache.ts';
import type { Leg } from '../../shared/pipeline/worker/leg.ts';
import { responseFacts } from '../../shared/pipeline/worker/response-facts.ts';
import type { Extractor } from './extraction.ts';
import { templateOf } from './template.ts';

/** A small gzipped sitemap can inflate to 50 MB. */
const oneSitemapAtATime = pLimit(1);

export function needsRender(response: Fetched | NoResponse | undefined, { render }: CrawlConfig): boolean {
  if (response?.outcome !== 'fetched' || !response.raw) return false;
  return render === 'always' || (render !== 'never' && response.raw.scriptable);
}

export async function describe(
  leg: Leg,
  url: string,
  role: Role,
  download: Download,
  extract: Extractor,
): Promise<Fetched | Failed> {
  if (role === 'external') return responseFacts(leg, url, download, null);
  const { config, hostMap } = leg.plan;
  const job = { url, role, download, hostMap, blocks: wantsBlocks(config) };
  const extracting = role === 'sitemap' ? oneSitemapAtATime(extract, job) : extract(job);
  const extraction = await extracting.catch((error) => failed('unreadable', `botsight could not read it (${error})`));
  if ('outcome' in extraction) return extraction;
  const { warcRecord, content } = extraction;
  const facts = { ...responseFacts(leg, url, download, await leg.warc.append(warcRecord)), ...content };
  if (!facts.raw || !needsRender(facts, config)) return facts;
  const template = config.render === 'sample' ? templateOf(url, download, facts.raw, config) : undefined;
  return { ...facts, cookies: cookiesOf(leg, download), template };
}

/** The text itself is worth storing only where there will be a second view to compare it with. */
function wantsBlocks({ parity, render }: CrawlConfig): WantsBlocks {
  if (parity || render === 'always') return true;
  return render !== 'never' && 'if-scriptable';
}

/** A page's own API calls may need them. But a cookie given in return for credentials is as secret as they are. */
function cookiesOf({ order }: Leg, { headers }: Download): string[] | undefined {
  const cookies = headerValues(headers, 'set-cookie');
  return cookies.length > 0 && order.trusted.length === 0 ? cookies : undefined;
}
