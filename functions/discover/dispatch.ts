// Decides which hosts get a batch now, and at what pace.

import type { Capacity, Pace } from '../../shared/googlebot/crawl-rate.ts';
import type { Entry } from '../../shared/model/batch.ts';
import { ceilingOf } from '../../shared/model/policy.ts';
import { hostOfQueue, type InFlightBatch } from '../../shared/pipeline/state.ts';
import { dueChunksByHost } from './due.ts';
import { batchableWith, type Filling, fillBatch, weightOf } from './fill-batch.ts';
import type { Chunk } from './frontier.ts';
import type { Parts } from './parts.ts';
import { hasRoomFor, isFullyLoaded, nextShare, slowedForRetry } from './shares.ts';

type Dispatching = Filling & Parts<'inFlight' | 'hostBudgets' | 'hostHealth' | 'now'>;

/** A worker sleeps through a shorter wait. A longer one becomes a delayed message. */
const SHORT_WAIT_MS = 2500;
const TURN_POLL_MS = 3000;
const OUTSIDE_BATCH = 100;

/** `taken` means that the frontier changed, and `busy` that a batch must come back first. */
type Attempt = 'taken' | 'busy' | { readonly waitUntil: number };

const wantsShare = ({ share }: InFlightBatch): boolean => share?.state === 'wanted';

/** Lets the batches that gave up their share go on to be rendered, each once its host has room. */
export async function returnShares({ inFlight, hostBudgets }: Parts<'inFlight' | 'hostBudgets'>): Promise<void> {
  for (const batch of inFlight.batches.filter(wantsShare)) {
    const host = hostOfQueue(batch.queue);
    const paced = inFlight.pacedOn(host);
    const budget = paced.length > 0 ? await hostBudgets.request(host) : null;
    if (paced.length === 0 || (budget && hasRoomFor(batch, budget.capacity, paced))) inFlight.regain(batch);
  }
}

/** Returns when to look again even if no batch comes back. */
export async function dispatch(parts: Dispatching): Promise<number> {
  let wakeAt = Infinity;
  let progressed = true;
  while (progressed) {
    progressed = false;
    for (const [host, chunks] of dueChunksByHost(parts)) {
      if (isFullyLoaded(parts.inFlight.batches)) return wakeAt;
      const attempt = await (host ? dispatchTo(parts, host, chunks) : dispatchOutside(parts, chunks));
      if (attempt === 'taken') progressed = true;
      else if (attempt !== 'busy') wakeAt = Math.min(wakeAt, attempt.waitUntil);
    }
  }
  return wakeAt;
}

async function dispatchOutside(parts: Dispatching, chunks: Chunk[]): Promise<Attempt> {
  const [first] = chunks;
  if (!first || parts.inFlight.on('').length > 0) return 'busy';
  const entries = await fillBatch(parts, batchableWith(first, chunks), OUTSIDE_BATCH);
  if (entries.length > 0) await parts.inFlight.start(first.queue, entries, null);
  return 'taken';
}

async function dispatchTo(parts: Dispatching, host: string, chunks: Chunk[]): Promise<Attempt> {
  const { plan, inFlight, hostBudgets, hostHealth, origins, tally, now } = parts;
  const [first] = chunks;
  const [out, paced] = [inFlight.on(host), inFlight.pacedOn(host)];
  if (!first || out.some((batch) => batch.robots || wantsShare(batch))) return 'busy';
  const { origin, attempts = 0 } = first.queue;
  const probeAt = hostHealth.probeAt(host);
  // Retries and probes wait until the host has nothing else to do.
  if ((attempts > 0 || probeAt) && out.length > 0) return 'busy';
  const ceiling = ceilingOf(plan.config, host);
  // Saves reading the budget of every host at every step.
  if (ceiling.rate > 0 && paced.some(({ rate }) => rate >= ceiling.rate)) return 'busy';

  const budget = await hostBudgets.request(host);
  if (!budget) return out.length > 0 ? 'busy' : { waitUntil: now + TURN_POLL_MS };
  const notBefore = Math.max(budget.notBefore, probeAt ?? origins.notBefore(origin, attempts));
  if (notBefore > now + SHORT_WAIT_MS) return { waitUntil: notBefore };

  const { capacity } = budget;
  const { rate, concurrency } = paceOf(capacity, origins.crawlDelayMs(origin), attempts);
  const stillOpen = out.reduce((sum, { share }) => sum + (share?.state === 'released' ? share.stillOpen : 0), 0);
  const batchable = batchableWith(first, chunks);
  const share = nextShare({ rate, concurrency: concurrency - stillOpen }, paced, {
    queued: weightOf(batchable),
    rendering: tally.isRendering,
    billed: tally.isBilled,
    rendererRate: budget.rendererRate,
    // Long batches for many hosts would keep other crawls from the workers.
    longBatch: inFlight.batches.length === 0 ? tally.longBatch : 0,
    recovering: capacity.rate !== ceiling.rate,
  });
  if (!share) return 'busy';

  const { size, ...pace } = share;
  const entries = probeAt ? [] : await nextEntries(parts, origin, batchable, size);
  if (!probeAt && entries.length === 0) return 'taken';
  await hostBudgets.hold(host);
  const { baselineMs } = capacity;
  await inFlight.start(first.queue, entries, { ...pace, host, notBefore, baselineMs, ...hostHealth.forWorkers(host) });
  return 'taken';
}

async function nextEntries(parts: Filling, origin: string, chunks: readonly Chunk[], size: number): Promise<Entry[]> {
  if (parts.origins.needsRobots(origin)) return [{ url: `${origin}/robots.txt`, role: 'robots', depth: 0 }];
  return fillBatch(parts, chunks, size);
}

function paceOf(capacity: Capacity, crawlDelayMs: number, attempts: number): Pace {
  const delayed =
    crawlDelayMs > 0 ? { rate: Math.min(capacity.rate || Infinity, 1000 / crawlDelayMs), concurrency: 1 } : capacity;
  return slowedForRetry(delayed, attempts);
}
