// Starting, following and ending crawls, here or on a stack, as every front does it.
import { UsageError, WorkError } from '../../shared/model/errors.ts';
import type { Inspection } from '../../shared/model/inspection.ts';
import type { Summary } from '../../shared/model/results.ts';
import type { StackCheck } from '../../shared/model/stack-check.ts';
import type { StackBackend } from '../stack/backend.ts';
import type { Backend, CrawlResult, CrawlStatus, Watch } from './backend.ts';
import type { CrawlOptions } from './crawl-options.ts';
import type { SettingsOptions } from './results/settings.ts';

export interface OnStack {
  /** The name of a deployed stack. By default, this machine. */
  readonly stack?: string;
}

// Each of these is loaded only when it is used: they bring the audits, the AWS SDK and the stages.
async function rebuildResults(folder: string): Promise<Summary> {
  return (await import('./results/folder.ts')).rebuildResults(folder);
}

async function openStack(name: string): Promise<StackBackend> {
  return (await import('../stack/backend.ts')).openStack(name, rebuildResults);
}

async function openBackend(stack: string | undefined): Promise<Backend> {
  return stack === undefined ? (await import('../local/backend.ts')).localBackend : openStack(stack);
}

export async function crawl({ signal, onProgress, ...options }: CrawlOptions & Watch): Promise<CrawlResult> {
  if (options.stack === undefined && !options.list) (await import('../local/extraction-thread.ts')).startSpareThread();
  const { prepareCrawl } = await import('./crawl-options.ts');
  const job = await prepareCrawl(options);
  return (await openBackend(job.stack)).crawl(job, { signal, onProgress });
}

export type InspectOptions = Omit<CrawlOptions, 'seeds' | 'list'> & Watch;

export async function inspectWithResult(
  url: string,
  { signal, onProgress, ...options }: InspectOptions,
): Promise<CrawlResult & { inspection: Inspection }> {
  const { prepareCrawl } = await import('./crawl-options.ts');
  const { asInspection, finishInspection } = await import('./inspection.ts');
  const job = asInspection(await prepareCrawl({ ...options, seeds: [url] }));
  const result = await (await openBackend(job.stack)).crawl(job, { signal, onProgress });
  if (result.summary.error) throw new WorkError(result.summary.error);
  return { ...result, inspection: await finishInspection(result.out) };
}

export async function inspect(url: string, options: InspectOptions = {}): Promise<Inspection & { out: string }> {
  const { inspection, out } = await inspectWithResult(url, options);
  return { ...inspection, out };
}

/** Runs an inspection of `url` on a stack, and tells how each step went. */
export async function checkStack(
  url: string,
  { stack, waitSeconds }: Required<OnStack> & { readonly waitSeconds: number },
): Promise<StackCheck> {
  const { prepareCrawl } = await import('./crawl-options.ts');
  const { asInspection } = await import('./inspection.ts');
  const { request } = asInspection(await prepareCrawl({ seeds: [url], stack }));
  return (await openStack(stack)).check(request, waitSeconds * 1000);
}

interface ResumeOptions extends OnStack, Watch, Pick<CrawlOptions, 'auth' | 'header' | 'proxy' | 'out' | 'maxCost'> {}

/** Continues a crawl that was stopped, interrupted, or out of time or money. On a stack, without a `name`, the newest. */
export async function resume(
  name: string | undefined,
  { stack, out, proxy, auth, header, maxCost, signal, onProgress }: ResumeOptions = {},
): Promise<CrawlResult> {
  const { readCredentials } = await import('./crawl-options.ts');
  const { crawlConfigSchema, parseInput } = await import('../../shared/model/config.ts');
  parseInput(crawlConfigSchema, { maxCost });
  const options = { credentials: readCredentials({ auth, header: [header ?? []].flat() }), proxy, out, maxCost };
  return (await openBackend(stack)).resume(name, options, { signal, onProgress });
}

/** Without a `name`, every crawl that can be found. A name is a folder here, and an id on a stack. */
export async function status(name?: string, { stack }: OnStack = {}): Promise<CrawlStatus[]> {
  return (await openBackend(stack)).status(name);
}

/** Returns the crawls that were running. `force` needs none of the stack's functions, and leaves no report. */
export async function stop(
  name?: string,
  { stack, force }: OnStack & { readonly force?: boolean } = {},
): Promise<CrawlStatus[]> {
  if (force && stack === undefined)
    throw new UsageError('--force goes with --stack. Here, end the process: the crawl can be resumed.');
  return (await openBackend(stack)).stop(name, force);
}

export interface ReportOptions extends OnStack, SettingsOptions {
  /** On a stack: which crawl. By default, the newest that has finished. */
  readonly crawl?: string;
  readonly out?: string;
  /** For a crawl from a stack: also download its WARC files. Otherwise they come when something needs them. */
  readonly warc?: boolean;
}

/** Rebuilds the results in a folder, or downloads a stack's crawl and rebuilds those. New settings are kept. */
export async function report(
  folder: string | undefined,
  { stack, crawl, out, warc, ...options }: ReportOptions = {},
): Promise<Pick<CrawlResult, 'out' | 'summary'>> {
  const { readSettings, storeSettings } = await import('./results/settings.ts');
  const { fetchStoredPages } = await import('./results/stored-pages.ts');
  const settings = await readSettings(options);
  async function rebuild(stored: string): Promise<Summary> {
    await storeSettings(stored, settings);
    return rebuildResults(stored);
  }
  if (stack !== undefined) {
    const downloaded = await (await openStack(stack)).download(crawl, out ?? folder);
    if (warc) await fetchStoredPages(downloaded.out);
    return Object.keys(settings).length > 0 ? { ...downloaded, summary: await rebuild(downloaded.out) } : downloaded;
  }
  if (folder === undefined || (crawl ?? out) !== undefined) {
    throw new UsageError('Name the folder of a crawl, or download one with: --stack NAME [--crawl ID] [--out DIR]');
  }
  if (warc) await fetchStoredPages(folder);
  return { out: folder, summary: await rebuild(folder) };
}
