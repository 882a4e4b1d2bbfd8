// Drives a deployed stack. Its crawls end up in an ordinary output folder.
import { connectToStack, explainStackError } from '../../shared/aws/stack.ts';
import { UsageError } from '../../shared/model/errors.ts';
import type { Credentials, Plan } from '../../shared/model/plan.ts';
import type { StackCheck } from '../../shared/model/stack-check.ts';
import {
  listCrawls,
  newCrawlId,
  type Progress,
  readProgress,
  resumeCrawl,
  startCrawl,
} from '../../shared/pipeline/control.ts';
import { type CrawlRequest, createPlan } from '../../shared/pipeline/create-plan.ts';
import { outlastsRun } from '../../shared/pipeline/retention.ts';
import { readState } from '../../shared/pipeline/state.ts';
import { FILES } from '../../shared/store/layout.ts';
import { readPlan } from '../../shared/store/stored-crawl.ts';
import type { Backend, CrawlJob, CrawlResult, CrawlStatus, Watch } from '../app/backend.ts';
import { checkUnused, defaultFolder } from '../local/folder.ts';
import { checkStack } from './check.ts';
import { downloadCrawl, folderFor, type Stack } from './download.ts';
import { follow, stopOnStack, withReport } from './follow.ts';
import { setMaxCost } from './max-cost.ts';

export interface StackBackend extends Backend {
  /** Downloads a crawl and rebuilds its results. Without an `id`, the newest that has finished. */
  download(id: string | undefined, out: string | undefined): Promise<CrawlResult>;
  /** Follows one page through the functions. It may stay `waitMs` at each step. */
  check(request: CrawlRequest, waitMs: number): Promise<StackCheck>;
}

export function openStack(name: string, judgeHere: Stack['judgeHere']): StackBackend {
  async function onStack<T>(work: (stack: Stack) => Promise<T>): Promise<T> {
    try {
      return await work({ ...(await connectToStack(name)), name, judgeHere });
    } catch (error) {
      throw explainStackError(error);
    }
  }
  return {
    crawl: (job, watch) => onStack((stack) => crawl(stack, job, watch)),
    resume: (id, options, watch) => onStack((stack) => resume(stack, id, options, watch)),
    status: (id) => onStack((stack) => status(stack, id)),
    stop: (id, force) => onStack((stack) => stop(stack, id, force)),
    check: (request, waitMs) => onStack((stack) => checkStack(stack, request, waitMs)),
    download: (id, out) => onStack((stack) => download(stack, id, out)),
  };
}

async function crawl(stack: Stack, { request, credentials, out }: CrawlJob, watch: Watch): Promise<CrawlResult> {
  refuseCredentials(credentials);
  if (request.needsProxyLogin)
    throw new UsageError('A stack takes a proxy’s password from Secrets Manager, as proxyAuth in the crawl’s secret.');
  const { previous } = request;
  if (previous && !(await stack.blobs((await findCrawl(stack, previous)).id).get(FILES.summary))) {
    throw new UsageError(`The crawl ${previous} has no results on ${stack.name} to compare with.`);
  }
  const plan = createPlan(newCrawlId(Date.now()), request);
  if (previous) await checkOutlasts(stack, previous, plan, 'Lower --max-time, or leave out --previous.');
  const folder = out ?? defaultFolder(request, plan.id);
  checkUnused(folder);
  await startCrawl(stack, plan, request.list);
  return downloadCrawl(stack, await follow(stack, plan.id, watch), folder);
}

async function resume(
  stack: Stack,
  ...[wanted, { credentials, proxy, out, maxCost }, watch]: Parameters<Backend['resume']>
): Promise<CrawlResult> {
  refuseCredentials(credentials);
  if (proxy) throw new UsageError('On a stack, a crawl keeps the proxy that it began with. Leave out --proxy.');
  const { id, phase, resumable } = await findCrawl(stack, wanted);
  const folder = await folderFor(stack, id, out);
  const endedInRound = phase === 'done' && resumable ? (await readState(stack.table, id))?.state.round : undefined;
  if (endedInRound !== undefined) await checkOutlasts(stack, id, await readPlan(stack.blobs(id), id), 'Crawl afresh.');
  if (resumable) {
    await setMaxCost(stack, id, maxCost);
    await resumeCrawl(stack, id);
  }
  return downloadCrawl(stack, await follow(stack, id, watch, endedInRound), folder);
}

async function status(stack: Stack, id: string | undefined): Promise<CrawlStatus[]> {
  const crawls = id === undefined ? await listCrawls(stack.table) : [await findCrawl(stack, id)];
  return crawls.map((progress) => ({ ...progress, name: progress.id, running: progress.phase !== 'done' }));
}

async function stop(stack: Stack, wanted: string | undefined, force?: boolean): Promise<CrawlStatus[]> {
  const running = (await status(stack, wanted)).filter((progress) => progress.running);
  for (const crawl of running) await stopOnStack(stack, crawl, force);
  return running;
}

async function download(stack: Stack, wanted: string | undefined, out: string | undefined): Promise<CrawlResult> {
  const finished = (await status(stack, wanted)).find(({ running }) => !running);
  if (!finished) {
    const problem = wanted
      ? `The crawl ${wanted} is still running.`
      : `The stack ${stack.name} has no finished crawl yet.`;
    throw new UsageError(`${problem} See: botsight status --stack ${stack.name}`);
  }
  await withReport(stack, finished);
  return downloadCrawl(stack, { ...finished, judged: false }, await folderFor(stack, finished.id, out));
}

/** Without an `id`, the newest. */
async function findCrawl({ table, name }: Stack, id: string | undefined): Promise<Progress> {
  const found = id === undefined ? (await listCrawls(table))[0] : await readProgress(table, id);
  if (found) return found;
  const problem = id === undefined ? 'has no crawl yet' : `has no crawl with the id ${id}`;
  throw new UsageError(`The stack ${name} ${problem}. See: botsight status --stack ${name}`);
}

async function checkOutlasts(stack: Stack, id: string, { config }: Plan, advice: string): Promise<void> {
  if (await outlastsRun(stack, id, config, Date.now())) return;
  const limit = `The stack's retentionDays (${stack.retentionDays})`;
  throw new UsageError(`${limit} could remove the crawl ${id} within this run's ${config.maxTime}. ${advice}`);
}

function refuseCredentials(credentials: Credentials): void {
  if (Object.keys(credentials).length === 0) return;
  throw new UsageError(
    'A stack takes no auth or header. Put them in Secrets Manager, and name it as secret in --config.',
  );
}
