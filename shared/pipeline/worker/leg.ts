// What fetch and render have in common: claim a leg of a batch, do its work, store the result, and pass it on.
import { setMaxListeners } from 'node:events';
import type { LegResult, Order } from '../../model/batch.ts';
import type { Plan } from '../../model/plan.ts';
import type { RobotsGate } from '../../model/robots-file.ts';
import type { Network } from '../../net/network.ts';
import { PacedClient } from '../../net/paced-client.ts';
import type { ResponseCache } from '../../net/response-cache.ts';
import type { Blobs } from '../../store/blobs.ts';
import { KEYS } from '../../store/layout.ts';
import { readLeg, writeLeg } from '../../store/leg-store.ts';
import { readOrder, readPlan } from '../../store/stored-crawl.ts';
import { openWarcFile, type WarcFile } from '../../store/warc-file.ts';
import { claim } from '../claim.ts';
import { reportingFailure } from '../failure.ts';
import type { LegMessage } from '../messages.ts';
import type { StageContext } from '../ports.ts';

export interface LegContext extends StageContext {
  readonly network: Network;
}

export interface Leg {
  readonly plan: Plan;
  readonly order: Order;
  /** The result of the leg before this one. */
  readonly before: LegResult | undefined;
  readonly blobs: Blobs;
  readonly client: PacedClient;
  readonly cache: ResponseCache;
  readonly warc: WarcFile;
  readonly robotsGates: Map<string, Promise<RobotsGate>>;
  readonly now: () => number;
  /** Aborted when the leg must end: the user has interrupted, the host is in trouble, or the worker's or the crawl's time is up. */
  readonly signal: AbortSignal;
}

export type LegWork = Pick<
  LegResult,
  'records' | 'renders' | 'returned' | 'pending' | 'held' | 'changingTemplates' | 'renderedBytes'
>;

/** Leaves time to store the result before the shortest Lambda timeout. */
const LAST_REQUEST_MS = 200_000;
/** How long open requests may go on once the crawl's time budget is spent. */
const GRACE_MS = 2000;

/** Every request that waits for its turn listens to the signal, so Node's warning about listeners does not apply. */
export function anyOf(...signals: (AbortSignal | undefined)[]): AbortSignal {
  const signal = AbortSignal.any(signals.filter((each) => each !== undefined));
  setMaxListeners(0, signal);
  return signal;
}

export async function runLeg(
  message: LegMessage,
  context: LegContext,
  work: (leg: Leg) => Promise<LegWork>,
): Promise<void> {
  const { crawl, batch, leg } = message;
  const blobs = context.blobs(crawl);
  const [plan, order, before] = await Promise.all([
    readPlan(blobs, crawl),
    readOrder(blobs, message.order),
    leg > 0 ? readLeg(blobs, batch, leg - 1) : undefined,
  ]);
  // discover deletes the order once the batch is back or given up.
  if (!order) return;

  // A batch that has released its share must get one from discover again.
  const passOn = ({ pending, host }: LegResult): Promise<void> =>
    pending.length > 0 && !host.released
      ? context.queue.send('render', [{ ...message, leg: leg + 1 }])
      : context.queue.send('discover', [{ type: 'step', crawl, batch }]);

  const key = KEYS.claim(batch, leg);
  if (!(await claim(blobs, key, context.now()))) {
    // The first worker may have finished, and failed only to say so.
    const result = await readLeg(blobs, batch, leg);
    return result && passOn(result);
  }

  await reportingFailure(context, { crawl, batch, key }, async () =>
    passOn(await workOn(message, context, { plan, order, before, blobs }, work)),
  );
}

/** Does the work of a leg that has been claimed, and stores its result. */
async function workOn(
  { batch, leg }: LegMessage,
  context: LegContext,
  { plan, order, before, blobs }: Pick<Leg, 'plan' | 'order' | 'before' | 'blobs'>,
  work: (leg: Leg) => Promise<LegWork>,
): Promise<LegResult> {
  const session = await context.network.open(plan, context.now);
  const warc = await openWarcFile(blobs, KEYS.warc(batch, leg), context.now(), session.storedBodies);
  const over = new AbortController();
  const timer = setTimeout(() => over.abort(), Math.min(LAST_REQUEST_MS, order.endsAt + GRACE_MS - context.now()));
  try {
    const ended = anyOf(context.signal, over.signal);
    const notBefore = before?.host.notBefore ?? order.share?.notBefore ?? 0;
    const client = new PacedClient(session, { plan, order, notBefore, signal: ended }, context.now);
    const signal = anyOf(ended, client.interrupted);
    const done = await work({
      plan,
      order,
      before,
      blobs,
      client,
      cache: session.cache,
      warc,
      robotsGates: new Map(),
      now: context.now,
      signal,
    });
    await client.finish();
    await warc.finish();
    const result: LegResult = { ...done, requests: client.requests, host: client.report, usage: context.meter?.() };
    await writeLeg(blobs, batch, leg, result);
    return result;
  } catch (error) {
    await warc.discard();
    throw error;
  } finally {
    clearTimeout(timer);
    over.abort();
  }
}
