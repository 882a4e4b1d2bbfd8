import { WorkError } from '../shared/model/errors.ts';

export { matchRobots, type RobotsVerdict } from '../shared/googlebot/robots/match.ts';
export type { Verification } from '../shared/logs/identity/verification.ts';
export type { Cause } from '../shared/model/causes.ts';
export type { Diff, WhatIf } from '../shared/model/comparison.ts';
export { UsageError, WorkError } from '../shared/model/errors.ts';
export type { Inspection } from '../shared/model/inspection.ts';
export type { LogSummary } from '../shared/model/log-summary.ts';
export type { Finding, PageRow, Summary } from '../shared/model/results.ts';
export type { Progress } from '../shared/pipeline/control.ts';
export type { Ticket } from '../shared/report/tickets.ts';
export type { CrawlResult, CrawlStatus } from './app/backend.ts';
export type { InspectOptions, OnStack, ReportOptions } from './app/crawl.ts';
export type { CrawlOptions } from './app/crawl-options.ts';
export type { ImportOptions, ImportResult } from './app/imports/import-data.ts';
export type { LogOptions } from './app/logs/analyze-logs.ts';
export type { VerifyOptions } from './app/logs/verify-address.ts';
export type { Answer, QueryOptions, QuerySession, Row, RowBatch, Value } from './app/query/answer.ts';
export type { Recheck, RecheckOptions } from './app/recheck/recheck.ts';
export type { WhatIfOptions } from './app/results/what-if.ts';

/** Loads a function at its first call, so that importing the library is quick, and works on an older Node too. */
function lazily<Args extends unknown[], Result>(
  load: () => Promise<(...args: Args) => Promise<Result>>,
): (...args: Args) => Promise<Result> {
  return async (...args) => {
    const { isNewEnough, TOO_OLD } = await import('./launcher/node.mjs');
    if (!isNewEnough) throw new WorkError(TOO_OLD);
    return (await load())(...args);
  };
}

/** Resolves also when the site could not be crawled: see `summary.failure`. Bad options reject with a `UsageError`. */
export const crawl = lazily(async () => (await import('./app/crawl.ts')).crawl);

/** What Google would get from one URL, on both devices. `out` is the folder that holds the evidence. */
export const inspect = lazily(async () => (await import('./app/crawl.ts')).inspect);

/** Judges a stored crawl again, with no request. `segments`, `extract` and `accept` replace its own, and are kept. */
export const report = lazily(async () => (await import('./app/crawl.ts')).report);

/** Running and past crawls, newest first: the one in a folder, all in the current one, or those of a stack. */
export const status = lazily(async () => (await import('./app/crawl.ts')).status);

/** Compares the crawls in two folders. What a later crawl that is not `complete` did not reach is not removed or fixed. */
export const diff = lazily(async () => (await import('./app/results/folder.ts')).diffFolders);

/** What a proposed robots.txt would change for the crawl in a folder. It sends no request to the site. */
export const whatIf = lazily(async () => (await import('./app/results/what-if.ts')).replayRobots);

/** One ticket for each cause of the crawl in a folder, by rank. `limit` takes only the first. */
export const tickets = lazily(async () => (await import('./app/results/tickets.ts')).tickets);

/** Crawls again what one of those causes needs, and tells whether it is fixed. */
export const recheck = lazily(async () => (await import('./app/recheck/recheck.ts')).recheck);

/** Runs one `SELECT` on the tables of the crawl in a folder. */
export const query = lazily(async () => (await import('./app/query/session.ts')).query);

/** Opens those tables for many queries, or for answers too large to hold. Close it when you are done. */
export const openQuerySession = lazily(async () => (await import('./app/query/session.ts')).openQuerySession);

/** Joins Search Console's data or access logs to the crawl in a folder, and judges it again. */
export const importData = lazily(async () => (await import('./app/imports/import-data.ts')).importData);

/** Finds Googlebot in access logs. Each input is a file, a folder, `-` for standard input, or `s3://bucket/prefix`. */
export const analyzeLogs = lazily(async () => (await import('./app/logs/analyze-logs.ts')).analyzeLogs);

/** Tells whether an address is Google's, and of which class of crawler. */
export const verifyAddress = lazily(async () => (await import('./app/logs/verify-address.ts')).verifyAddress);
