// Drives a deployed stack. Its crawls end up in an ordinary output folder.
import { setTimeout as sleep } from 'node:timers/promises';
import { explainAwsError } from '../../shared/aws/errors.ts';
import { connectToStack } from '../../shared/aws/stack.ts';
import { UsageError, WorkError } from '../../shared/model/errors.ts';
import type { Credentials, Plan } from '../../shared/model/plan.ts';
import {
  listCrawls,
  newCrawlId,
  type Progress,
  readProgress,
  resumeCrawl,
  startCrawl,
  stopCrawl,
} from '../../shared/pipeline/control.ts';
import { createPlan } from '../../shared/pipeline/create-plan.ts';
import { OUTPUTS } from '../../shared/pipeline/deployment.ts';
import { outlastsRun } from '../../shared/pipeline/retention.ts';
import { readState } from '../../shared/pipeline/state.ts';
import { FILES } from '../../shared/store/layout.ts';
import { readPlan } from '../../shared/store/stored-crawl.ts';
import type { Backend, CrawlJob, CrawlResult, CrawlStatus, Watch } from '../app/backend.ts';
import { checkUnused, defaultFolder } from '../local/folder.ts';
import { downloadCrawl, folderFor, type Stack } from './download.ts';
import { setMaxCost } from './max-cost.ts';

export interface StackBackend extends Backend {
  /** Downloads a crawl and rebuilds its results. Without an `id`, the newest that has finished. */
  download(id: string | undefined, out: string | undefined): Promise<CrawlResult>;
}

const POLL_MS = 500;
/** A running crawl is prompted every minute, so by now the functions must be failing. */
const START_WITHIN_MS = 180_000;

export function openStack(name: string, judgeHere: Stack['judgeHere']): StackBackend {
  async function onStack<T>(work: (stack: Stack) => Promise<T>): Promise<T> {
    try {
      return await work({ ...(await connectToStack(name)), name, judgeHere });
    } catch (error) {
      throw explainAwsError(error, `Attach the policy that the stack's output ${OUTPUTS.operatorPolicy} names.`);
    }
  }
  return {
    crawl: (job, watch) => onStack((stack) => crawl(stack, job, watch)),
    resume: (id, options, watch) => onStack((stack) => resume(stack, id, options, watch)),
    status: (id) => onStack((stack) => status(stack, id)),
    stop: (id) => onStack((stack) => stop(stack, id)),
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

async function stop(stack: Stack, wanted: string | undefined): Promise<CrawlStatus[]> {
  const running = (await status(stack, wanted)).filter((progress) => progress.running);
  for (const { id } of running) await stopNow(stack, id);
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
  return downloadCrawl(stack, { ...finished, judged: false }, await folderFor(stack, finished.id, out));
}

/** A crawl that is waiting for its host would not see the flag until the next sweep. */
async function stopNow({ table, queue }: Stack, id: string): Promise<void> {
  await stopCrawl(table, id);
  await queue.send('discover', [{ type: 'step', crawl: id }]);
}

/** Without an `id`, the newest. */
async function findCrawl({ table, name }: Stack, id: string | undefined): Promise<Progress> {
  const found = id === undefined ? (await listCrawls(table))[0] : await readProgress(table, id);
  if (found) return found;
  const problem = id === undefined ? 'has no crawl yet' : `has no crawl with the id ${id}`;
  throw new UsageError(`The stack ${name} ${problem}. See: botsight status --stack ${name}`);
}

/** Waits until the crawl is done. A resumed one looks done until discover reopens it, which ends `endedInRound`. */
async function follow(
  stack: Stack,
  id: string,
  { signal, onProgress }: Watch,
  endedInRound?: number,
): Promise<Progress> {
  const startBy = Date.now() + START_WITHIN_MS;
  let [begun, stopped] = [false, false];
  for (;;) {
    if (!begun) {
      const state = (await readState(stack.table, id))?.state;
      begun = state !== undefined && (state.phase !== 'done' || state.round !== endedInRound);
    }
    const progress = begun ? await readProgress(stack.table, id) : undefined;
    if (progress?.phase === 'done') return progress;
    if (progress) onProgress?.(progress);
    else if (Date.now() > startBy) {
      throw new WorkError(`The stack has not begun the crawl ${id}. The log of its discover function should say why.`);
    }
    if (signal?.aborted && !stopped) {
      await stopNow(stack, id);
      stopped = true;
    }
    await sleep(POLL_MS);
  }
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
