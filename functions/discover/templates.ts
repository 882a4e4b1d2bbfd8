// What `--render sample` has learnt of each template. When one proves to change, its unrendered pages go out again.
import pMap from 'p-map';
import type { Entry, LegResult, TemplateCounts } from '../../shared/model/batch.ts';
import type { UrlRecord } from '../../shared/model/records.ts';
import { MAX_TEMPLATES, templateOfRecord } from '../../shared/model/sample.ts';
import type { CrawlState } from '../../shared/pipeline/state.ts';
import type { Blobs } from '../../shared/store/blobs.ts';
import { KEYS } from '../../shared/store/layout.ts';
import { readJson, writeJson } from '../../shared/store/packing.ts';
import type { Seen } from './seen.ts';

type State = Pick<CrawlState, 'templates'>;

/** A batch's pages that were left out of the sample, by template. */
type NotSampled = Record<string, Entry[]>;

export interface Answered {
  readonly entry: Entry;
  readonly record: UrlRecord;
}

const READS_AT_ONCE = 16;

export class Templates {
  readonly #state: State;
  readonly #blobs: Blobs;
  readonly #seen: Seen;

  constructor(state: State, { blobs, seen }: { blobs: Blobs; seen: Seen }) {
    this.#state = state;
    this.#blobs = blobs;
    this.#seen = seen;
  }

  /** Takes in a batch that is back. Returns the pages, of this batch or earlier ones, that must be rendered after all. */
  async learn(batch: number, answered: readonly Answered[], legs: readonly LegResult[]): Promise<Entry[]> {
    const byTemplate = Map.groupBy(answered, ({ record }) => templateOfRecord(record));
    byTemplate.delete('');
    if (byTemplate.size === 0) return [];
    const changing = new Set(legs.flatMap((leg) => leg.changingTemplates ?? []));
    const table = { ...this.#state.templates };
    const notSampled: NotSampled = {};
    const due: Entry[][] = [];

    for (const [template, pages] of byTemplate) {
      const left = pages.flatMap(({ entry, record }) => ('notSampled' in record ? entry : []));
      const before = table[template];
      // The table forgets rare templates, and this set does not.
      if (changing.has(template)) this.#seen.changingTemplates.add(template);
      const counts = {
        pages: (before?.pages ?? 0) + pages.length,
        rendered: (before?.rendered ?? 0) + pages.length - left.length,
      };
      if (this.#seen.changingTemplates.has(template)) {
        due.push(left, await this.#leftEarlier(template, before?.leftIn));
        table[template] = { ...counts, changes: true };
      } else if (left.length > 0) {
        notSampled[template] = left;
        const batches = [batch, ...(before?.leftIn ?? [])];
        table[template] = { ...counts, leftIn: [Math.min(...batches), Math.max(...batches)] };
      } else table[template] = { ...before, ...counts };
    }

    // Any attempt at this step would write the same, so it needs no name of its own.
    if (Object.keys(notSampled).length > 0) await writeJson(this.#blobs, KEYS.notSampled(batch), notSampled);
    this.#state.templates = withoutTheRarest(table);
    return due
      .flat()
      .filter(({ url }) => this.#seen.renderedLate.add(url))
      .map(({ suspect: _, attempts: __, ...entry }) => ({ ...entry, supersedes: true }));
  }

  async #leftEarlier(template: string, [first, last]: TemplateCounts['leftIn'] = [1, 0]): Promise<Entry[]> {
    const batches = Array.from({ length: last - first + 1 }, (_, index) => first + index);
    const read = async (batch: number): Promise<Entry[]> =>
      (await readJson<NotSampled>(this.#blobs, KEYS.notSampled(batch)))?.[template] ?? [];
    return (await pMap(batches, read, { concurrency: READS_AT_ONCE })).flat();
  }
}

/** Makes room for new templates. One with unrendered pages must stay, or they could not be found again. */
function withoutTheRarest(table: Record<string, TemplateCounts>): Record<string, TemplateCounts> {
  const rows = Object.entries(table);
  const spare = rows.filter(([, { leftIn }]) => !leftIn).sort(([, a], [, b]) => a.pages - b.pages);
  const dropped = new Set(spare.slice(0, Math.max(0, rows.length + 1 - MAX_TEMPLATES)));
  return Object.fromEntries(rows.filter((row) => !dropped.has(row)));
}
