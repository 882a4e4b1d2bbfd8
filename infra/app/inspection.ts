// URL Inspection is a crawl of one URL. This reads the answer out of that crawl's folder.

import { COVERAGE } from '../../shared/googlebot/coverage.ts';
import { CRAWLERS } from '../../shared/googlebot/crawlers.ts';
import { type RedirectChain, redirectChain } from '../../shared/googlebot/redirect-chain.ts';
import { crawlPolicy } from '../../shared/googlebot/robots/policy.ts';
import { originOf } from '../../shared/googlebot/url.ts';
import { WorkError } from '../../shared/model/errors.ts';
import type { Destination, DeviceEvidence, Inspection, RobotsDecision } from '../../shared/model/inspection.ts';
import type { UrlRecord } from '../../shared/model/records.ts';
import type { PageRow } from '../../shared/model/results.ts';
import { rulesOf } from '../../shared/model/robots-file.ts';
import { isSameSite } from '../../shared/model/scope.ts';
import { inspectionReport } from '../../shared/report/html/inspection-report.tsx';
import { FILES } from '../../shared/store/layout.ts';
import { openStoredCrawl, readBatches, readRobotsFile, type StoredCrawl } from '../../shared/store/stored-crawl.ts';
import { readResults } from '../../shared/store/stored-results.ts';
import { fileBlobs } from '../local/file-blobs.ts';
import type { CrawlJob } from './backend.ts';
import { deviceResultsOf, evidenceOf } from './inspected-devices.ts';

export function asInspection(job: CrawlJob): CrawlJob {
  const { config } = job.request;
  const render = config.render === 'never' ? 'never' : 'always';
  return { ...job, request: { ...job.request, inspect: true, config: { ...config, parity: true, render } } };
}

/** Also writes `screenshot.png` and `rendered.html`, and its own `report.html` in place of the crawl's. */
export async function finishInspection(folder: string): Promise<Inspection> {
  const blobs = fileBlobs(folder);
  const { inspection, evidence } = await readInspection(folder);
  const shown = evidence.find(({ rendered }) => rendered);
  if (shown?.screenshot) await blobs.put(FILES.screenshot, shown.screenshot);
  if (shown?.html) await blobs.put(FILES.renderedHtml, shown.html);
  await blobs.put(FILES.report, inspectionReport(inspection, evidence));
  return inspection;
}

export async function readInspection(folder: string): Promise<{ inspection: Inspection; evidence: DeviceEvidence[] }> {
  const blobs = fileBlobs(folder);
  const crawl = await openStoredCrawl(blobs, folder);
  const results = await readResults(blobs, folder);
  const { summary } = results;
  const rows = new Map(await Array.fromAsync(results.rows(), (row) => [row.url, row] as const));
  const chain = redirectChain(crawl.plan.config.seeds[0] ?? '', (url) => rows.get(url)?.redirectTo);
  const [row, ...hops] = [...new Set([...chain.hops, chain.finalUrl])].flatMap((url) => rows.get(url) ?? []);
  if (!row) throw new WorkError(`The inspection in ${folder} has no result.`);

  const records = (await Array.fromAsync(readBatches(crawl))).flatMap((batch) => batch.records);
  const record = records.find(({ url, role }) => url === chain.finalUrl && role === 'page');
  const page = record?.outcome === 'fetched' ? record : undefined;
  const findings = (await Array.fromAsync(results.findings())).filter((finding) =>
    [row, ...hops].some(({ url }) => url === finding.url),
  );

  const inspection: Inspection = {
    ...row,
    inspectedAt: summary.endedAt,
    crawledAs: CRAWLERS[summary.agent].label + (crawl.plan.ownUserAgent ? ', but with a User-Agent of your own' : ''),
    destination: await destinationOf(crawl, chain, rows.get(chain.finalUrl), record),
    robots: await robotsDecision(crawl, row.url),
    hops,
    headers: page?.headers ?? [],
    capBytes: page?.capBytes ?? null,
    pastCut: page?.pastCut ?? null,
    details: summary.findings.flatMap(({ id, title, fix }) =>
      findings.filter((finding) => finding.id === id).map((finding) => ({ ...finding, title, fix })),
    ),
    resources: page?.render?.resources ?? [],
    console: page?.render?.console ?? [],
    devices: deviceResultsOf(record),
    views: (await Array.fromAsync(results.views())).find(({ url }) => url === chain.finalUrl) ?? null,
    overrides: summary.overrides,
  };

  return { inspection, evidence: await evidenceOf(blobs, record) };
}

async function destinationOf(
  crawl: StoredCrawl,
  { hops: [start], finalUrl: url, error }: RedirectChain,
  row: PageRow | undefined,
  record: UrlRecord | undefined,
): Promise<Destination | null> {
  if (!start || error) return null;
  // From a subdomain to its site, as well as the other way.
  const outside = !isSameSite(start, url) && !isSameSite(url, start);
  const wasRefusedHere = record?.outcome === 'failed' && ['private-address', 'proxy'].includes(record.code);
  if (row && row.coverage !== COVERAGE.notCrawled && !wasRefusedHere)
    return { url, outside, indexable: row.indexable, coverage: row.coverage, robots: await robotsDecision(crawl, url) };
  return { url, outside, indexable: null, coverage: row?.reason ?? 'Outside the scope', robots: null };
}

async function robotsDecision({ blobs, plan }: StoredCrawl, url: string): Promise<RobotsDecision> {
  const file = await readRobotsFile(blobs, originOf(url));
  if (!file || file.state === 'unavailable') return { allowed: false, line: null, rule: null };
  const { allowed, line } = crawlPolicy(rulesOf(file), plan.config.agent)(url);
  const lines = Buffer.from(file.body, 'base64')
    .toString()
    .split(/\r\n?|\n/);
  return { allowed, line, rule: line === null ? null : (lines[line - 1]?.trim() ?? null) };
}
