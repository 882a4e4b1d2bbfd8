// Follows one page through a stack. It reads the table and the claims itself, so it needs no function to be working.
import { setTimeout as sleep } from 'node:timers/promises';
import { CHECKED_STEPS, type CheckedStep, type StackCheck } from '../../shared/model/stack-check.ts';
import { forceStop, newCrawlId, type Ports, startCrawl } from '../../shared/pipeline/control.ts';
import { type CrawlRequest, createPlan } from '../../shared/pipeline/create-plan.ts';
import { reasonOfUntaken } from '../../shared/pipeline/failure.ts';
import { type CrawlState, readState } from '../../shared/pipeline/state.ts';
import { readStepFailures } from '../../shared/pipeline/step-failures.ts';
import type { Blobs } from '../../shared/store/blobs.ts';
import { publishedBatches, readBatch } from '../../shared/store/stored-crawl.ts';
import { awaitedStage } from './delay.ts';

interface Fault {
  readonly step: CheckedStep;
  readonly reason: string;
}

const POLL_MS = 250;

/** `waitMs` is how long the page may stay at one step. */
export async function checkStack(ports: Ports, request: CrawlRequest, waitMs: number): Promise<StackCheck> {
  const plan = createPlan(`check-${newCrawlId(Date.now())}`, request);
  await startCrawl(ports, plan);
  const fault = await firstFault(ports, plan.id, waitMs);
  if (fault) await forceStop(ports.table, plan.id, fault.reason);
  const failedAt = fault ? CHECKED_STEPS.indexOf(fault.step) : Infinity;
  const steps = CHECKED_STEPS.map((step, index): StackCheck['steps'][number] =>
    index === failedAt
      ? { step, outcome: 'failed', reason: fault?.reason }
      : { step, outcome: index < failedAt ? 'passed' : 'not-checked' },
  );
  return { passed: !fault, crawl: plan.id, steps };
}

async function firstFault(ports: Ports, id: string, waitMs: number): Promise<Fault | undefined> {
  const blobs = ports.blobs(id);
  let [position, since] = ['', 0];
  for (; ; await sleep(POLL_MS)) {
    const state = (await readState(ports.table, id))?.state;
    if (!state) return { step: 'discover', reason: 'The crawl has gone from the table.' };
    const fault = await reportedFault(ports, state);
    if (fault || (state.phase === 'done' && !state.digest)) return fault;

    const overdue = await faultIfOverdue(blobs, state);
    const latest = JSON.stringify([overdue, state.phase, state.lastBatch, state.round]);
    if (latest !== position) [position, since] = [latest, Date.now()];
    if (Date.now() > since + waitMs) return { ...overdue, reason: `Waited ${waitMs / 1000} s. ${overdue.reason}` };
  }
}

async function reportedFault({ table, blobs }: Ports, state: CrawlState): Promise<Fault | undefined> {
  const { reason } = (await readStepFailures(table, state.id)).failures;
  if (reason && !state.digest) return { step: 'discover', reason };
  const failing = (['fetch', 'render'] as const).find((stage) => state.failing?.[stage]);
  if (state.error) return { step: failing ?? 'discover', reason: state.error };
  if (state.phase === 'crawling') return undefined;
  if (state.seedFailure) return { step: failing ?? 'fetch', reason: state.seedFailure };
  const ofPage = await faultOfPage(blobs(state.id), state);
  if (ofPage) return ofPage;
  if (state.ending?.judgingError) return { step: 'verify', reason: state.ending.judgingError };
  return state.digest?.error ? { step: 'digest', reason: state.digest.error } : undefined;
}

/** A crawl can finish without a page having been rendered, and then proves nothing. */
async function faultOfPage(blobs: Blobs, state: CrawlState): Promise<Fault | undefined> {
  const batches = publishedBatches(state).map((batch) => readBatch(blobs, batch));
  const records = (await Promise.all(batches)).flatMap((batch) => batch.records);
  const page = records.findLast(({ role }) => role === 'page');
  if (page?.outcome !== 'fetched')
    return { step: 'fetch', reason: page?.reason ?? 'No page was requested. Name one that robots.txt allows.' };
  if (page.render?.facts) return undefined;
  const unfit = `${page.url} answers ${page.status} with nothing to render. Name an HTML page that answers 200.`;
  return { step: 'render', reason: page.render?.incomplete ?? unfit };
}

/** What it means if the page stays where it is. */
async function faultIfOverdue(blobs: Blobs, state: CrawlState): Promise<Fault> {
  if (state.phase === 'done')
    return { step: 'digest', reason: "It has not gone out. See the discover function's log." };
  const { stage, isTaken } = (await awaitedStage(blobs, state)) ?? { stage: 'discover', isTaken: false };
  const silent = `The ${stage} function took its message, and has not answered. Its log says whether it ran out of memory, or could not reach S3 or SQS.`;
  return { step: stage, reason: isTaken ? silent : reasonOfUntaken(stage) };
}
