// The host of which a batch holds a share: its pace, and how it copes with that.

import { type Health, movingAverage } from '../googlebot/crawl-rate.ts';
import type { HostReport, HostShare } from '../model/batch.ts';
import { isWorthRetrying } from '../model/policy.ts';
import { HostMonitor, type Observation } from './host-monitor.ts';
import type { Pacer } from './pacer.ts';
import { type Answer, resultOf } from './response-cache.ts';

/** The latency is the median of this many pages, so that one slow URL does not slow its host. */
const LATENCY_SAMPLES = 5;

export class OwnHost {
  readonly pacer: Pacer;
  readonly monitor: HostMonitor;
  readonly #pausesLeft: number;
  readonly #health = { requests: 0, refusals: 0, errors: 0, latencyMs: null as Health['latencyMs'] };
  readonly #latencies: number[] = [];
  #pauses = 0;
  #retryAt = 0;

  constructor(share: HostShare, pacer: Pacer, probe: (url: string) => Promise<Answer | null>) {
    this.pacer = pacer;
    this.monitor = new HostMonitor(share, { ask: probe, isIdle: () => pacer.isIdle });
    this.#pausesLeft = share.pausesLeft;
  }

  get health(): Omit<Health, 'elapsedMs'> {
    return this.#health;
  }

  get report(): Omit<HostReport, 'elapsedMs'> {
    return {
      ...this.#health,
      ...this.monitor.findings,
      notBefore: this.pacer.nextAt,
      retryAt: this.#retryAt,
      pauses: this.#pauses,
      released: this.pacer.isClosed || undefined,
    };
  }

  /** Takes in an answer, and the end of its `Retry-After` if it has one. Returns whether that holds the whole host. */
  note(observation: Observation, retryAt: number | null): boolean {
    const pausesHost = retryAt !== null && this.#takesPause(observation);
    if (pausesHost) this.pacer.holdUntil(retryAt);
    this.#retryAt = Math.max(this.#retryAt, retryAt ?? 0);
    // Probes go on for minutes, and would bring the rate to nothing.
    if (observation.kind !== 'probe')
      this.#count(observation, pausesHost || (resultOf(observation.answer) === 429 && !retryAt));
    this.monitor.note(observation);
    return pausesHost;
  }

  /**
   * Gives up the share if all that is left is to wait for requests that have been open for `slowMs`, and returns how
   * many they are. No further request is then sent.
   */
  release(slowMs: number): number {
    const open = this.monitor.hasDoubts || this.monitor.probing ? 0 : this.pacer.openSince(slowMs);
    if (open > 0) this.pacer.close();
    return open;
  }

  /** Once the pauses are spent, the monitor finds out whether the rest of the host is well. */
  #takesPause({ answer, kind }: Observation): boolean {
    // "Too many requests" is about the crawl, unless the same URL says so again after the pause.
    const isAboutHost = kind === 'probe' || (resultOf(answer) === 429 && kind === 'first');
    if (isAboutHost || this.pacer.isHeldFor(0) || !this.monitor.canProbe) return true;
    if (this.#pauses >= this.#pausesLeft) return false;
    this.#pauses++;
    return true;
  }

  #count({ role, answer, kind }: Observation, isRefusal: boolean): void {
    const health = this.#health;
    const hasFailed = isWorthRetrying(resultOf(answer));
    health.requests++;
    if (isRefusal) health.refusals++;
    else if (hasFailed && kind === 'first') health.errors++;
    if (role !== 'page' || hasFailed || answer.outcome !== 'fetched') return;

    if (this.#latencies.push(answer.firstByteMs) > LATENCY_SAMPLES) this.#latencies.shift();
    const median = this.#latencies.toSorted((a, b) => a - b)[(this.#latencies.length - 1) >> 1] ?? null;
    health.latencyMs = movingAverage(health.latencyMs, median);
  }
}
