// `--render sample`: which of a batch's pages are rendered, given what is known of their templates.
import type { RenderTask, Templates } from './batch.ts';
import type { UrlRecord } from './records.ts';

/** The crawl item lists no more than this. Past it, a new template has all its pages rendered. */
export const MAX_TEMPLATES = 300;

const MIN_SAMPLE = 3;
const PAGES_PER_SAMPLE = 40;
/** Three batches of a host can be out at once, each unaware of the others. With these, they stay within 20 together. */
const MAX_SAMPLE = 16;
const MAX_IN_FIRST_BATCH = 4;
const MAX_IN_LATER_BATCH = 2;

/** A page's two devices are rendered together or not at all, so that a comparison is of like with like. */
export function templateOfRecord(record: UrlRecord | undefined): string {
  const views = [record, record?.counterpart];
  return views.map((view) => (view?.outcome === 'fetched' && view.template) || '').join('');
}

/**
 * `held` are rendered only if one of the `pending` shows that their template changes.
 * `changedBefore` are the URLs that rendering changed in the previous crawl. They are never held.
 */
export function chooseSample(
  tasks: readonly RenderTask[],
  records: readonly UrlRecord[],
  templates: Templates = {},
  changedBefore: ReadonlySet<string> = new Set(),
): { pending: RenderTask[]; held: RenderTask[] } {
  const isFull = Object.keys(templates).length >= MAX_TEMPLATES;
  const isDue = (record?: UrlRecord): boolean => !!record && (record.supersedes || changedBefore.has(record.url));
  const optional = [...new Set(tasks.map(({ record }) => record))].filter((index) => !isDue(records[index]));
  const left = new Set(optional);
  for (const [template, pages] of Map.groupBy(optional, (index) => templateOfRecord(records[index]))) {
    const known = templates[template];
    const size = known?.changes || (!known && isFull) ? pages.length : sampleSize(pages.length, known);
    // Spread over the batch, since neighbours are the most alike.
    for (let pick = 0; pick < size; pick++)
      left.delete(pages[Math.floor(((pick + 0.5) * pages.length) / size)] as number);
  }
  return {
    pending: tasks.filter(({ record }) => !left.has(record)),
    held: tasks.filter(({ record }) => left.has(record)),
  };
}

/** The sample grows with the template, and whenever a batch doubles it, so that it takes in pages that are found late. */
function sampleSize(inBatch: number, known: Templates[string] | undefined): number {
  const { pages = 0, rendered = 0 } = known ?? {};
  const forItsSize = MIN_SAMPLE + Math.floor((pages + inBatch) / PAGES_PER_SAMPLE);
  const wanted = Math.max(forItsSize - rendered, inBatch >= pages ? 1 : 0);
  return Math.min(wanted, MAX_SAMPLE - rendered, inBatch, known ? MAX_IN_LATER_BATCH : MAX_IN_FIRST_BATCH);
}
