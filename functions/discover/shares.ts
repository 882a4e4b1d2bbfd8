// Divides a host's capacity among batches. A batch keeps its share until it is back: that is the back-pressure.

import type { Pace } from '../../shared/googlebot/crawl-rate.ts';
import { LEG_MS } from '../../shared/model/policy.ts';

export interface Share extends Pace {
  /** The most URLs that the batch should carry. */
  readonly size: number;
}

export interface Demand {
  readonly queued: number;
  readonly rendering: boolean;
  readonly billed: boolean;
  /** The requests a second that one renderer can make of this host. */
  readonly rendererRate: number;
  /** A batch may have this many URLs, if that is more than usual. */
  readonly longBatch: number;
  /** The host is below its ceiling, and each batch that comes back well lets it rise. */
  readonly recovering: boolean;
}

const MAX_BATCH = 250;
/** Smaller, so that rendering starts sooner and less is repeated if a page kills the browser. */
const MAX_RENDERED_BATCH = 100;
/** On a stack, handing over a batch costs as much as two seconds of fetching. But a stop waits for the batch. */
const MAX_LONG_BATCH = 500;
const LONG_BATCH_MS = 100_000;
const RECOVERING_BATCH_MS = 4000;
/** Fewer URLs than this are not worth a second worker. */
const WORTH_SPLITTING = 25;
/** On a stack, that worker's cold start is billed, and its writes cost as much as rendering 15 light pages. */
const WORTH_SPLITTING_IF_BILLED = 100;
/** The rate that one worker sustains with ease. Waiting is billed, so no more are used than fill the budget. */
const RATE_OF_ONE_WORKER = 60;
const MAX_BATCHES_ON_HOST = 3;
/** In one process two batches tend to end together, and leave its cores idle. In a long crawl, a third fills those gaps. */
const LONG_QUEUE = 2000;
/** In requests a second: 12 batches at full speed, or 144 hosts at the default rate. */
const MAX_LOAD = 12 * RATE_OF_ONE_WORKER;
const MIN_LOAD = 5;

/** The next batch's share, or null if the host is fully occupied. */
export function nextShare(capacity: Pace, inFlight: readonly Pace[], demand: Demand): Share | null {
  const { queued, rendering, billed, rendererRate } = demand;
  const limited = capacity.rate > 0;
  const withoutLimit = !billed && queued > LONG_QUEUE ? 3 : 2;
  const needed = limited ? Math.ceil(capacity.rate / RATE_OF_ONE_WORKER) : withoutLimit;
  // While one batch is rendered, another can be fetched. But if one renderer fills the host, two would only wait longer.
  const overlaps = rendering && (!limited || rendererRate < capacity.rate);
  const workers = Math.min(needed + Number(overlaps), MAX_BATCHES_ON_HOST);

  const freeConcurrency = inFlight.reduce((free, { concurrency }) => free - concurrency, capacity.concurrency);
  const freeRate = inFlight.reduce((free, { rate }) => free - (rate || Infinity), capacity.rate);
  const worthwhile = Math.ceil(queued / (billed ? WORTH_SPLITTING_IF_BILLED : WORTH_SPLITTING));
  const ways = Math.min(workers - inFlight.length, freeConcurrency, worthwhile);
  if (ways < 1 || (limited && freeRate < capacity.rate / (2 * workers))) return null;

  const concurrency = Math.ceil(freeConcurrency / ways);
  const part = concurrency / freeConcurrency;
  const rate = limited ? freeRate * part : 0;
  return { rate, concurrency, size: Math.ceil(Math.min(queued * part, maxSize(rate, demand))) };
}

function maxSize(rate: number, { rendering, recovering, longBatch }: Demand): number {
  const within = (ms: number): number => (rate > 0 ? (rate * ms) / 1000 : Infinity);
  const usual = Math.min(within(recovering ? RECOVERING_BATCH_MS : LEG_MS), rendering ? MAX_RENDERED_BATCH : MAX_BATCH);
  if (rendering || recovering || rate === 0) return usual;
  return Math.max(usual, Math.min(longBatch, MAX_LONG_BATCH, within(LONG_BATCH_MS)));
}

/** Whether the host has room for this share besides those in flight. */
export function hasRoomFor(share: Pace, capacity: Pace, inFlight: readonly Pace[]): boolean {
  const all = [share, ...inFlight];
  const rate = all.reduce((sum, each) => sum + (each.rate || Infinity), 0);
  const concurrency = all.reduce((sum, each) => sum + each.concurrency, 0);
  return rate <= (capacity.rate || Infinity) && concurrency <= capacity.concurrency;
}

/** Whether a crawl has as much in flight as it may hold in memory. Many slow hosts weigh as much as a few fast ones. */
export function isFullyLoaded(inFlight: readonly (Pace & { readonly size: number })[]): boolean {
  const loadOf = ({ rate, size }: (typeof inFlight)[number]): number =>
    Math.max(Math.min(rate || Infinity, size, RATE_OF_ONE_WORKER), MIN_LOAD);
  return inFlight.reduce((sum, batch) => sum + loadOf(batch), 0) >= MAX_LOAD;
}

/** Each retry is gentler than the last, so that an error that the crawl itself caused does not reach the report. */
export function slowedForRetry({ rate, concurrency }: Pace, attempts: number): Pace {
  return { rate: rate / (attempts + 1), concurrency: Math.ceil(concurrency / 2 ** attempts) };
}
