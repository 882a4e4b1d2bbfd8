// Ends a crawl whose steps keep failing. A step that dies can say nothing, so the sweep's steps are watched: each
// leaves a note before it begins, and removes it when it succeeds. Nothing here loads the frontier.
import { randomUUID } from 'node:crypto';
import { endWithoutReport } from '../../shared/pipeline/control.ts';
import { reasonOfDeath, reasonOfError } from '../../shared/pipeline/failure.ts';
import { ITEMS, initialState, readState } from '../../shared/pipeline/state.ts';
import { readStepFailures, writeStepFailures } from '../../shared/pipeline/step-failures.ts';
import { TOPOLOGY } from '../../shared/pipeline/topology.ts';
import { pack } from '../../shared/store/packing.ts';
import { readPlan } from '../../shared/store/stored-crawl.ts';
import type { DiscoverContext, Prompt } from './step.ts';

const RETRY_PAUSES_MS = [2000, 10_000, 30_000];
const LONGEST_PAUSE_MS = 60_000;
const DEAD_AFTER_MS = (TOPOLOGY.discover.timeoutSeconds + 10) * 1000;

/** It takes minutes to be sure of a death, so fewer are waited for. */
const DEATH_COUNTS_AS = 3;
/** A crawl that is under way outlasts a brief outage of AWS. One that has not begun, or is being stopped, need not. */
const MAX_FAILURES = { underWay: 6, otherwise: 3 };

/** Comes before a watched step, and finds out whether the last one died. */
export async function startWatching(id: string, context: DiscoverContext): Promise<void> {
  const { table } = context;
  const now = context.now();
  const { failures, version } = await readStepFailures(table, id);
  const { watchedSince } = failures;
  if (watchedSince !== undefined && now < watchedSince + DEAD_AFTER_MS) return;
  const death = watchedSince ? { count: failures.count + DEATH_COUNTS_AS, reason: reasonOfDeath('discover') } : null;
  const isNoted = await writeStepFailures(table, id, { ...failures, ...death, watchedSince: now }, version);
  if (isNoted && death) await giveUpIfDue(id, death.count, death.reason, context);
}

/** Keeps the cause, and asks for a watched step to try again. */
export async function noteFailedStep({ type, crawl }: Prompt, error: unknown, context: DiscoverContext): Promise<void> {
  const { table, queue } = context;
  const now = context.now();
  const { failures, version } = await readStepFailures(table, crawl);
  const reason = reasonOfError('discover', error);
  // Whoever resumes a crawl is told at once.
  const counts = type === 'step' && now >= failures.retryAt;
  const pauseMs = RETRY_PAUSES_MS[failures.count] ?? LONGEST_PAUSE_MS;
  const { count, retryAt } = counts ? { count: failures.count + 1, retryAt: now + pauseMs } : failures;
  if (!(await writeStepFailures(table, crawl, { count, retryAt, reason }, version)) || !counts) return;
  const gaveUp = await giveUpIfDue(crawl, count, reason, context);
  await queue.send('discover', [{ type: 'step', crawl, watched: true }], gaveUp ? 0 : pauseMs);
}

/** First the next step is told to do nothing but end the crawl, with a report. If even that fails, it ends without one. */
async function giveUpIfDue(id: string, count: number, reason: string, context: DiscoverContext): Promise<boolean> {
  const { table, blobs, now } = context;
  const stored = await readState(table, id);
  const state = stored?.state ?? initialState(await readPlan(blobs(id), id), now());
  const isUnderWay = !state.unbegun && !(await table.get(ITEMS.stop(id)));
  if (state.phase === 'done' || count < MAX_FAILURES[isUnderWay ? 'underWay' : 'otherwise']) return false;
  const mayReport = state.phase === 'crawling' && !state.unbegun && !state.error;
  const ended = mayReport ? { ...state, error: reason } : endWithoutReport(state, reason, now());
  return table.put({ key: ITEMS.crawl(id), value: pack(ended), version: randomUUID() }, stored?.version ?? null);
}
