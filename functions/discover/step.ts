// One step of one crawl: read it, take in what is back, start new batches, and publish it all with one conditional write.
import { LRUCache } from 'lru-cache';
import { MAX_BATCH_BYTES, sizeOfLeg } from '../../shared/model/record-size.ts';
import { addUsage } from '../../shared/model/usage.ts';
import type { Messages } from '../../shared/pipeline/messages.ts';
import type { Queue } from '../../shared/pipeline/ports.ts';
import {
  type CrawlState,
  ITEMS,
  initialState,
  isResumable,
  raiseFlag,
  readState,
} from '../../shared/pipeline/state.ts';
import { pack } from '../../shared/store/packing.ts';
import { takeOverPlan } from '../../shared/store/stored-plan.ts';
import { begin } from './begin.ts';
import { type ClosingContext, close } from './closing.ts';
import { collect } from './collect.ts';
import { dispatch, returnShares } from './dispatch.ts';
import { pendingChunks } from './due.ts';
import { checkVerdict, endCrawling, reopen, scheduleWake } from './lifecycle.ts';
import { writeManifest } from './manifest.ts';
import { type Crawl, openCrawl } from './parts.ts';
import type { Seen } from './seen.ts';
import type { Pricing } from './tally.ts';
import { Conflict } from './transaction.ts';

export interface DiscoverContext extends ClosingContext {
  /** Only where the work is billed. */
  readonly priceOf?: Pricing;
}

export type Prompt = Extract<Messages['discover'], { type: 'step' | 'resume' }>;

/** What to ask for once the step is published, besides work on its batches. */
interface Next {
  readonly stepInMs?: number;
  readonly verdict?: boolean;
}

/** A step takes its crawl's entry out, and puts it back only when it matches what is published. */
const seenByCrawl = new LRUCache<string, Seen>({
  max: 3,
  // Room for one crawl of five million URLs, and for small ones beside it.
  maxSize: 200_000_000,
  sizeCalculation: (seen) => seen.memoryBytes,
});

/** A step that has taken in this much leaves the other batches to the next, and so ends within its function's time. */
const MAX_STEP_BYTES = 2 * MAX_BATCH_BYTES;

export async function takeStep(prompt: Prompt, context: DiscoverContext): Promise<void> {
  const { table } = context;
  const id = prompt.crawl;
  const stored = await readState(table, id);
  const resuming = prompt.type === 'resume' && stored?.state.round === prompt.round && isResumable(stored.state);
  if (stored?.state.phase === 'done' && !resuming) return close(stored.state, stored.version, context);

  const [blobs, now] = [context.blobs(id), context.now()];
  const plan = await takeOverPlan(blobs, id);
  const before = JSON.stringify(stored?.state);
  const begun = stored?.state.unbegun ? undefined : stored?.state;
  const state = begun ?? { ...initialState(plan, now), unbegun: undefined, round: stored?.state.round ?? 0 };
  const cachedSeen = seenByCrawl.get(id);
  seenByCrawl.delete(id);
  const crawl = await openCrawl(state, { plan, table, blobs, now, cachedSeen, priceOf: context.priceOf });
  const { transaction, hostBudgets } = crawl;

  if (!begun) await begin(crawl, context.blobs);
  const workersGone = resuming && prompt.workersGone;
  if (resuming) {
    await raiseFlag(table, ITEMS.open(id));
    await reopen(state, crawl, workersGone);
  }
  const next =
    state.phase === 'crawling'
      ? await advance(state, crawl, prompt, { stopped: (await table.get(ITEMS.stop(id))) !== undefined, workersGone })
      : { verdict: await checkVerdict(state, blobs, now) };

  state.chunks = await crawl.frontier.save();
  state.seen = await crawl.seen.save(transaction);
  await hostBudgets.save();
  if (JSON.stringify(state) !== before) {
    state.usage = addUsage(state.usage, context.meter?.());
    const item = { key: ITEMS.crawl(id), value: pack(state), version: transaction.version };
    if (!(await table.put(item, stored?.version ?? null))) throw new Conflict('Another step was published first');
    await hostBudgets.release(state.inFlight);
  }
  // Again, since a late step may have found the crawl still done, and closed it.
  if (resuming) await raiseFlag(table, ITEMS.open(id));
  await send(state, crawl, context.queue, next);
  await transaction.cleanUp();
  if (state.phase === 'crawling') seenByCrawl.set(id, crawl.seen);
  if (state.phase === 'done') await close(state, transaction.version, context);
}

async function advance(
  state: CrawlState,
  crawl: Crawl,
  prompt: Prompt,
  { stopped, workersGone }: { stopped: boolean; workersGone: boolean },
): Promise<Next> {
  const { inFlight, now } = crawl;
  const endsEarly = (): 'stopped' | 'max-time' | 'max-cost' | undefined => {
    if (stopped) return 'stopped';
    if (now >= state.endsAt) return 'max-time';
    return crawl.tally.hasSpentMaxCost ? 'max-cost' : undefined;
  };
  const named = prompt.type === 'step' ? prompt.batch : undefined;
  if (prompt.type === 'step' && named && prompt.stillOpen) inFlight.release(named, prompt.stillOpen);
  let collectedBytes = 0;
  for (const batch of inFlight.batches.filter(({ batch }) => named === undefined || batch === named)) {
    if (state.error) break;
    const ended = await inFlight.check(batch, { ending: endsEarly() !== undefined, workersGone });
    if (!ended) continue;
    await collect(crawl, ended);
    await crawl.frontier.flush();
    if (ended.outcome === 'finished') for (const leg of ended.legs) collectedBytes += sizeOfLeg(leg);
    // A resume gets only this step to give up the claims of the process that has ended.
    if (collectedBytes > MAX_STEP_BYTES && !workersGone) return { stepInMs: 0 };
  }
  // Asked again, since what has come back may have spent the last of the budget.
  const ending = endsEarly();
  if (state.error) {
    for (const batch of inFlight.batches) await collect(crawl, await inFlight.abandon(batch));
    endCrawling(state, crawl, 'error');
    return { verdict: true };
  }
  await returnShares(crawl);
  const { retryAt } = crawl.workerFailures;
  const wakeAt = ending ? Infinity : retryAt > now ? retryAt : await dispatch(crawl);

  // Empty and finished are different questions: a batch in flight can still add URLs.
  const hasWork = pendingChunks(crawl).length > 0;
  if (inFlight.batches.length > 0 || (hasWork && !ending)) return { stepInMs: scheduleWake(state, wakeAt, now) };
  endCrawling(state, crawl, hasWork && ending ? ending : 'finished');
  return { verdict: true };
}

async function send(state: CrawlState, crawl: Crawl, queue: Queue, { stepInMs, verdict }: Next): Promise<void> {
  for (const [stage, messages] of Map.groupBy(crawl.inFlight.messages, ({ leg }) => (leg === 0 ? 'fetch' : 'render')))
    await queue.send(stage, messages);
  if (stepInMs !== undefined) await queue.send('discover', [{ type: 'step', crawl: state.id }], stepInMs);
  if (!verdict) return;
  await writeManifest(crawl, state);
  await queue.send('verify', [{ type: 'crawl', crawl: state.id, round: state.round }]);
}
