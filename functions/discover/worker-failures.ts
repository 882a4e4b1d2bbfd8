import type { LegResult } from '../../shared/model/batch.ts';
import type { Plan } from '../../shared/model/plan.ts';
import type { Failure } from '../../shared/pipeline/failure.ts';
import type { CrawlState, FailingStage } from '../../shared/pipeline/state.ts';

type State = Pick<CrawlState, 'failing' | 'error' | 'lastBatch'>;

/** The pause before each new try. One more failure ends the crawl. */
const RETRY_PAUSES_MS = [0, 15_000, 45_000];
/** More than this many pages in a row do not all kill their worker. */
const MAX_URLS_LOST = 10;

/** Tells a stage that cannot work at all from a page that it cannot work on, and gives the crawl up for the first. */
export class WorkerFailures {
  readonly #state: State;
  readonly #pausesMs: readonly number[];
  readonly #now: number;

  constructor(state: State, { mode }: Plan, now: number) {
    this.#state = state;
    // Someone is waiting for an inspection, and loses nothing by repeating it.
    this.#pausesMs = mode === 'inspect' ? RETRY_PAUSES_MS.slice(0, 1) : RETRY_PAUSES_MS;
    this.#now = now;
  }

  /** No batch starts before then. */
  get retryAt(): number {
    return Math.max(0, ...Object.values(this.#state.failing ?? {}).map(({ retryAt }) => retryAt));
  }

  noteSuccess(legs: readonly LegResult[]): void {
    delete this.#state.failing?.fetch;
    if (legs.length > 1) delete this.#state.failing?.render;
  }

  /** For a failure that is no page's doing. Batches that were out together count as one try. */
  noteGeneral(failure: Failure, batch: number): void {
    const failing = this.#failingOf(failure);
    if (batch <= failing.countedToBatch) return;
    failing.countedToBatch = this.#state.lastBatch;
    const pauseMs = this.#pausesMs[failing.tries++];
    if (pauseMs === undefined) this.giveUp(failure);
    else failing.retryAt = this.#now + pauseMs;
  }

  noteLostUrl(failure: Failure): void {
    if (++this.#failingOf(failure).urlsLost >= MAX_URLS_LOST) this.giveUp(failure);
  }

  giveUp({ reason }: Failure): void {
    this.#state.error ??= reason;
  }

  /** So that a resumed crawl tries afresh. */
  forget(): void {
    this.#state.failing = undefined;
    this.#state.error = undefined;
  }

  #failingOf({ stage }: Failure): FailingStage {
    this.#state.failing ??= {};
    this.#state.failing[stage] ??= { tries: 0, countedToBatch: 0, retryAt: 0, urlsLost: 0 };
    return this.#state.failing[stage];
  }
}
