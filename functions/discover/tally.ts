import { isServerError } from '../../shared/googlebot/status.ts';
import type { Entry, LegResult } from '../../shared/model/batch.ts';
import { maxCostOf } from '../../shared/model/cost-budget.ts';
import type { Plan } from '../../shared/model/plan.ts';
import type { Fetched, NoResponse } from '../../shared/model/records.ts';
import { addUsage, type Usage } from '../../shared/model/usage.ts';
import type { CrawlState } from '../../shared/pipeline/state.ts';

type State = Pick<CrawlState, 'counts' | 'seedFailure' | 'usage' | 'progressAt'>;

export type Pricing = (usage: Usage) => { readonly usd: number };

/** Counts what the crawl has done, for its progress and for its budgets. */
export class Tally {
  readonly #state: State;
  readonly #plan: Plan;
  readonly #priceOf: Pricing | undefined;

  /** Without `priceOf`, nothing is billed. */
  constructor(state: State, plan: Plan, priceOf?: Pricing) {
    this.#state = state;
    this.#plan = plan;
    this.#priceOf = priceOf;
  }

  get hasPagesLeft(): boolean {
    return this.#state.counts.pages < this.#plan.config.maxPages;
  }

  get hasSpentMaxCost(): boolean {
    return (this.#priceOf?.(this.#state.usage).usd ?? 0) >= maxCostOf(this.#plan.config);
  }

  get isBilled(): boolean {
    return this.#priceOf !== undefined;
  }

  /** Where batches are billed, they grow with the crawl: a small one still moves and stops promptly. */
  get longBatch(): number {
    return this.isBilled ? this.#state.counts.fetched : 0;
  }

  /** Whether enough pages need rendering to plan batches around it. */
  get isRendering(): boolean {
    return this.#state.counts.rendered * 10 > this.#state.counts.fetched;
  }

  countPageSent(): void {
    this.#state.counts.pages++;
  }

  countLeg({ usage, requests }: LegResult, now: number): void {
    this.#state.progressAt = now;
    this.#state.usage = addUsage(this.#state.usage, usage);
    this.#state.counts.requests += requests.length;
  }

  /** `wall` explains a 403 from a host that has answered no page well. */
  countResponse(
    { url, role, seed }: Pick<Entry, 'url' | 'role' | 'seed'>,
    response: Fetched | NoResponse,
    wall?: string,
  ): void {
    const { counts } = this.#state;
    if (role === 'sitemap' || role === 'external') return;
    if (response.outcome === 'fetched') {
      counts.fetched++;
      if (response.render) counts.rendered++;
      if (role !== 'page' || response.location) return;
      // To a list or an inspection, any status is the answer that was asked for.
      const { status } = response;
      if (this.#plan.mode !== 'site' || !(isServerError(status) || status === 403)) counts.pagesAnswered++;
      else if (seed) this.noteSeedFailure(status === 403 && wall ? `${url}: ${wall}` : `${url} answers ${status}`);
    } else {
      if (response.outcome === 'failed') counts.failed++;
      if (seed) this.noteSeedFailure(`${url}: ${response.reason}`);
    }
  }

  /** The first reason stands. */
  noteSeedFailure(reason: string): void {
    this.#state.seedFailure ??= reason;
  }

  forgetSeedFailure(): void {
    this.#state.seedFailure = null;
  }
}
