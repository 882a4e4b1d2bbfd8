// Documented by Google: https://developers.google.com/crawling/docs/crawl-budget
// A host's capacity rises while it answers steadily, and falls on slow answers, 429 and 5xx.
// Google publishes no formula, so every number here is our approximation.

export interface Pace {
  /** Requests a second. 0 is no limit. */
  readonly rate: number;
  readonly concurrency: number;
}

export interface Capacity extends Pace {
  /** The usual time to a page's first byte. */
  readonly baselineMs: number | null;
  /** Whether the host has ever struggled. From then on the capacity rises gently. */
  readonly wary: boolean;
}

/** How a host coped with some requests. */
export interface Health {
  readonly requests: number;
  /** 429s, and 503s that ask for a pause. */
  readonly refusals: number;
  /** Other 5xx answers and network errors. */
  readonly errors: number;
  /** A moving average of the time to a page's first byte. Static files would only flatter it. Null without a page. */
  readonly latencyMs: number | null;
  readonly elapsedMs: number;
}

const SLOW_FACTOR = 3;
/** Below this, a change in latency is no sign of strain. */
const SLOW_FLOOR_MS = 400;
const ERROR_SHARE = 0.1;
/** Fewer errors than this, or fewer requests for slowness, say more about the pages than about their host. */
const EVIDENCE = 3;
const RATE_WHEN_REFUSED = 0.2;
const RATE_WITHOUT_CEILING = 5;
/** A host with no ceiling that has recovered to this rate is let go again. */
const UNLIMITED_FROM_RATE = 1000;

export function initialCapacity(ceiling: Pace): Capacity {
  return { rate: ceiling.rate / 2, concurrency: Math.ceil(ceiling.concurrency / 2), baselineMs: null, wary: false };
}

export function isStrained(
  { requests, refusals, errors, latencyMs }: Omit<Health, 'elapsedMs'>,
  baselineMs: number | null,
): boolean {
  const slow = (latencyMs ?? 0) > Math.max((baselineMs ?? Infinity) * SLOW_FACTOR, SLOW_FLOOR_MS);
  return refusals > 0 || (errors >= EVIDENCE && errors > requests * ERROR_SHARE) || (slow && requests >= EVIDENCE);
}

/** An average that follows its samples, so that a host which is always slow stops counting as strained. */
export function movingAverage(average: number | null, sample: number | null): number | null {
  return average === null || sample === null ? (sample ?? average) : 0.8 * average + 0.2 * sample;
}

export function withinCeiling(capacity: Capacity, ceiling: Pace): Capacity {
  const rate = Math.min(capacity.rate || Infinity, ceiling.rate || Infinity);
  return {
    ...capacity,
    rate: rate === Infinity ? 0 : rate,
    concurrency: Math.min(capacity.concurrency, ceiling.concurrency),
  };
}

/** The capacity after one batch. */
export function adjustCapacity(capacity: Capacity, health: Health, ceiling: Pace): Capacity {
  if (health.requests === 0) return capacity;
  const baselineMs = movingAverage(capacity.baselineMs, health.latencyMs);

  if (isStrained(health, capacity.baselineMs)) {
    const reached = capacity.rate || (health.requests * 1000) / Math.max(health.elapsedMs, 1);
    // Pages that are simply broken must not bring the crawl to a standstill. Only a refusal may.
    const floor = health.refusals > 0 ? RATE_WHEN_REFUSED : ceiling.rate / 5 || RATE_WITHOUT_CEILING;
    const rate = Math.min(Math.max(reached / 2, floor), capacity.rate || Infinity);
    return withinCeiling({ rate, concurrency: Math.ceil(capacity.concurrency / 2), baselineMs, wary: true }, ceiling);
  }

  const growth = capacity.wary ? 1.25 : 2;
  const rate = capacity.rate * growth;
  const concurrency = Math.ceil(capacity.concurrency * growth);
  return withinCeiling(
    { rate: rate < UNLIMITED_FROM_RATE ? rate : 0, concurrency, baselineMs, wary: capacity.wary },
    ceiling,
  );
}
