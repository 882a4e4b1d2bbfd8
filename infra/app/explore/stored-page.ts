// What a crawl stored of one URL.
import { originOf } from '../../../shared/googlebot/url.ts';
import type { UrlRecord } from '../../../shared/model/records.ts';
import type { Finding, PageRow, ViewRecord } from '../../../shared/model/results.ts';
import type { RobotsFile } from '../../../shared/model/robots-file.ts';
import { inspectionReport } from '../../../shared/report/html/inspection-report.tsx';
import { FILES, KEYS } from '../../../shared/store/layout.ts';
import { readJsonLines } from '../../../shared/store/packing.ts';
import { readHtml } from '../../../shared/store/stored-bodies.ts';
import {
  type LiveUrl,
  openStoredCrawl,
  readBatch,
  readBatches,
  readRobotsFile,
} from '../../../shared/store/stored-crawl.ts';
import { fileBlobs } from '../../local/file-blobs.ts';
import { readStoredPages } from '../results/stored-pages.ts';
import type { OpenCrawl } from './open-crawl.ts';

/** A sitemap, and a URL outside the scope, may have findings but no row. */
export async function detailsOf(
  crawl: OpenCrawl,
  url: string,
  signal: AbortSignal,
): Promise<{ row?: PageRow; findings: Finding[] }> {
  const [[row], findings] = await Promise.all([
    crawl.rows<PageRow>('from pages where url = $1 limit 1', { parameters: [url], signal }),
    crawl.rows<Finding>('from findings where url = $1 and not accepted', { parameters: [url], signal }),
  ]);
  return { row, findings };
}

async function lineOf<Line>(folder: string, key: string, url: string): Promise<Line | undefined> {
  for await (const line of readJsonLines<Line & { url: string }>(fileBlobs(folder), key, JSON.stringify(url))) {
    if (line.url === url) return line;
  }
}

export async function viewsOf(folder: string, url: string): Promise<ViewRecord | null> {
  return (await lineOf<ViewRecord>(folder, FILES.views, url)) ?? null;
}

/** Each is missing where it is not stored. */
export async function htmlOf(
  folder: string,
  url: string,
  signal: AbortSignal,
): Promise<{ raw?: string; rendered?: string }> {
  const crawl = await openStoredCrawl(fileBlobs(folder), folder);
  const live = await lineOf<LiveUrl>(folder, KEYS.live, url);
  const isWanted = (record: UrlRecord): boolean => record.url === url && record.outcome === 'fetched' && !!record.body;
  // Only live URLs are indexed by batch. An error page has to be looked for.
  for await (const { records } of live ? [await readBatch(crawl.blobs, live.batch)] : readBatches(crawl)) {
    signal.throwIfAborted();
    const record = records.findLast(isWanted);
    if (record?.outcome !== 'fetched') continue;
    return readStoredPages(folder, async (blobs) => ({
      raw: await readHtml(blobs, record, 'raw'),
      rendered: await readHtml(blobs, record, 'rendered'),
    }));
  }
  return {};
}

export async function robotsTxtOf(folder: string, url: string): Promise<{ state: RobotsFile['state']; text: string }> {
  const file = await readRobotsFile(fileBlobs(folder), originOf(url));
  if (!file || file.state === 'unavailable') return { state: 'unavailable', text: '' };
  return { state: file.state, text: new TextDecoder().decode(Buffer.from(file.body, 'base64')) };
}

/** Made anew, since the report.html of a folder that came from someone else could hold anything. */
export async function inspectionPageOf(folder: string): Promise<string> {
  const { inspection, evidence } = await (await import('../inspection.ts')).readInspection(folder);
  return inspectionReport(inspection, evidence);
}
