import { whatIf } from '../../../shared/analysis/what-if.ts';
import { parseRobots } from '../../../shared/googlebot/robots/parse.ts';
import { matchHosts } from '../../../shared/logs/hosts.ts';
import type { WhatIf } from '../../../shared/model/comparison.ts';
import type { LogSummary, UrlHits } from '../../../shared/model/log-summary.ts';
import { openStoredCrawl, type StoredCrawl } from '../../../shared/store/stored-crawl.ts';
import { fileBlobs } from '../../local/file-blobs.ts';
import { judgingThreads } from '../../local/judging-threads.ts';
import type { LogOptions } from '../logs/analyze-logs.ts';
import { warningsAbout } from '../tools/robots.ts';
import { readUserFile } from '../user-file.ts';

const MAX_NOTES = 10;

export interface WhatIfOptions extends LogOptions {
  /** The proposed file's path, or its bytes. */
  readonly robotsTxt: string | Uint8Array;
  readonly logs?: readonly string[];
}

export interface Replay extends WhatIf {
  /** What Google would not read as it is written. */
  readonly warnings: readonly string[];
  readonly logSummary: LogSummary | undefined;
}

/** Those that the proposed file bears on: AdsBot follows other rules, and another host has its own robots.txt. */
function googlebotRequests(logs: LogSummary, crawl: StoredCrawl): UrlHits[] {
  const { crawledHostsOf } = matchHosts(logs, crawl);
  return logs.urls
    .filter(({ host }) => crawledHostsOf(host).length > 0)
    .map((url) => ({ ...url, hits: url.googlebotHits }));
}

export async function replayRobots(folder: string, { robotsTxt, logs, ...logOptions }: WhatIfOptions): Promise<Replay> {
  const crawl = await openStoredCrawl(fileBlobs(folder), folder);
  const [name, body] =
    typeof robotsTxt === 'string' ? [robotsTxt, await readUserFile(robotsTxt)] : ['robots.txt', robotsTxt];
  const proposed = parseRobots(body);
  const logSummary = logs && (await (await import('../logs/analyze-logs.ts')).analyzeLogs(logs, logOptions));
  const notes = proposed.notes.slice(0, MAX_NOTES).map(({ line, message }) => `Line ${line}: ${message}`);
  const warnings = [...warningsAbout(body), ...notes].map((warning) => `${name}: ${warning}`);
  await using workers = judgingThreads();
  return {
    ...(await whatIf(crawl, proposed, workers, logSummary && googlebotRequests(logSummary, crawl))),
    warnings,
    logSummary,
  };
}
