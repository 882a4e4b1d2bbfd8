import { LRUCache } from 'lru-cache';
import { ROBOTS_LIFETIME_MS } from '../../shared/googlebot/robots/availability.ts';
import { ownCrawlDelaySeconds } from '../../shared/googlebot/robots/policy.ts';
import type { LegResult } from '../../shared/model/batch.ts';
import type { Failed } from '../../shared/model/records.ts';
import { type RobotsFile, type RobotsGate, robotsGate, rulesOf } from '../../shared/model/robots-file.ts';
import type { CrawlState } from '../../shared/pipeline/state.ts';
import type { Blobs } from '../../shared/store/blobs.ts';
import { readRobotsFile } from '../../shared/store/stored-crawl.ts';

type State = Pick<CrawlState, 'id' | 'origins'>;

const RETRY_DELAY_MS = 1000;

/** A robots.txt is read once in this process for each time that it is fetched. */
const gates = new LRUCache<string, RobotsGate>({ max: 100 });

/** What the crawl knows of each origin in scope: its robots.txt, and when it last failed. */
export class Origins {
  readonly #state: State;
  readonly #blobs: Blobs;
  readonly #now: number;

  constructor(state: State, blobs: Blobs, now: number) {
    this.#state = state;
    this.#blobs = blobs;
    this.#now = now;
  }

  /** Why nothing there can be crawled. */
  failureOf(origin: string): Failed | undefined {
    return this.#state.origins[origin]?.failure;
  }

  needsRobots(origin: string): boolean {
    return (this.#state.origins[origin]?.robotsAt ?? -Infinity) < this.#now - ROBOTS_LIFETIME_MS;
  }

  crawlDelayMs(origin: string): number {
    return (this.#state.origins[origin]?.crawlDelaySeconds ?? 0) * 1000;
  }

  /** The earliest start for URLs that have failed `attempts` times. */
  notBefore(origin: string, attempts: number): number {
    const { robotsAt = 0, failedAt = 0, retryAt = 0 } = this.#state.origins[origin] ?? {};
    const afterFailure = attempts > 0 ? Math.max(failedAt + attempts * RETRY_DELAY_MS, retryAt) : 0;
    return Math.max(robotsAt + this.crawlDelayMs(origin), afterFailure);
  }

  /** Allows all while the origin's robots.txt is unknown. */
  async gateOf(origin: string): Promise<RobotsGate> {
    const known = this.#state.origins[origin];
    if (!known) return () => null;
    const key = `${this.#state.id} ${origin} ${known.robotsAt}`;
    const cached = gates.get(key);
    if (cached) return cached;
    const file = await readRobotsFile(this.#blobs, origin);
    if (!file) throw new Error(`The stored robots.txt of ${origin} is missing`);
    const gate = robotsGate(file);
    gates.set(key, gate);
    return gate;
  }

  /** Takes in the robots.txt that fetch has stored, if it got that far. */
  async loadRobots(origin: string): Promise<RobotsFile | undefined> {
    const file = await readRobotsFile(this.#blobs, origin);
    if (!file) return undefined;
    this.#state.origins[origin] = {
      robotsAt: this.#now,
      crawlDelaySeconds: ownCrawlDelaySeconds(rulesOf(file)),
      failure: file.state === 'unavailable' ? file.failure : undefined,
    };
    return file;
  }

  noteFailures(origin: string, { returned, host }: LegResult): void {
    const known = this.#state.origins[origin];
    if (!known || !returned.some(({ attempts }) => attempts)) return;
    known.failedAt = this.#now;
    known.retryAt = Math.max(known.retryAt ?? 0, host.retryAt ?? 0);
  }

  /** So that a resumed crawl tries them again. */
  forgetFailed(): void {
    this.#state.origins = Object.fromEntries(Object.entries(this.#state.origins).filter(([, { failure }]) => !failure));
  }
}
