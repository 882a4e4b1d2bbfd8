// Reads a leg's renders for `--render sample`: which templates change, and so which held pages must be rendered too.
import { isDeepStrictEqual } from 'node:util';
import type { LegResult, RenderTask } from '../../shared/model/batch.ts';
import type { Fetched, UrlRecord } from '../../shared/model/records.ts';
import { renderChanges } from '../../shared/model/render-changes.ts';
import { templateOfRecord } from '../../shared/model/sample.ts';
import type { Leg } from '../../shared/pipeline/worker/leg.ts';
import { readHtml } from '../../shared/store/stored-bodies.ts';
import type { FetchedPage } from './document.ts';

/** For one extraction rule on one page. */
const RULE_LIMIT_MS = 3000;
const TIMESTAMP = /\d{10,}/g;

export class Sample {
  readonly #leg: Leg;
  readonly #records: readonly UrlRecord[];
  readonly #changing = new Set<string>();
  /** By template and device. */
  readonly #requests = new Map<string, string[]>();

  constructor(leg: Leg, records: readonly UrlRecord[]) {
    this.#leg = leg;
    this.#records = records;
  }

  /** `page` has its render, and `html` is its DOM. */
  async observe(task: RenderTask, page: FetchedPage, html: string | null): Promise<void> {
    const template = this.#templateOf(task);
    if (this.#changing.has(template) || this.#leg.order.templates?.[template]?.changes) return;
    const changes =
      renderChanges(page.url, page) ||
      this.#asksForItsOwnData(`${template} ${task.counterpart}`, page) ||
      (this.#leg.plan.config.parity && !isDeepStrictEqual(page.raw?.blocks, page.render?.facts?.blocks)) ||
      (await changesExtractions(this.#leg, page, html ?? ''));
    if (changes) this.#changing.add(template);
  }

  /** Adds to `pending` what can be held no longer. If the leg is the last, a sample that was cut short vouches for nothing. */
  settle(pending: readonly RenderTask[], isLast: boolean): Pick<LegResult, 'pending' | 'held' | 'changingTemplates'> {
    const due = new Set([...this.#changing, ...(isLast ? pending.map((task) => this.#templateOf(task)) : [])]);
    const { due: released = [], held } = Object.groupBy(this.#leg.before?.held ?? [], (task) =>
      due.has(this.#templateOf(task)) ? 'due' : 'held',
    );
    return { pending: [...pending, ...released], held, changingTemplates: [...this.#changing] };
  }

  #templateOf({ record }: RenderTask): string {
    return templateOfRecord(this.#records[record]);
  }

  /** If pages ask for different things, any of those may be missing or blocked, or say something else. */
  #asksForItsOwnData(key: string, { raw, render }: Fetched): boolean {
    const named = new Set(raw?.resources.map(({ url }) => url));
    const requests = (render?.resources ?? [])
      .filter(({ url, outcome }) => outcome === 'fetched' && !named.has(url))
      .map(({ url }) => url.replace(TIMESTAMP, ''));
    const first = this.#requests.get(key) ?? requests;
    this.#requests.set(key, first);
    return !isDeepStrictEqual(first, requests);
  }
}

async function changesExtractions({ plan, blobs }: Leg, page: FetchedPage, dom: string): Promise<boolean> {
  const rules = Object.keys(plan.config.extract);
  if (rules.length === 0) return false;
  const { RuleRunner } = await import('../../shared/formats/extraction/rule-runner.ts');
  const versions = [(await readHtml(blobs, page, 'raw')) ?? '', dom];
  const jobs = versions.map((html) => ({ url: page.url, html, rules }));
  const [raw, rendered] = new RuleRunner(plan.config.extract, RULE_LIMIT_MS, []).run(jobs);
  return !isDeepStrictEqual(raw, rendered);
}
