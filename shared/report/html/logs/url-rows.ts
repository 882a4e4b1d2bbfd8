// The rows of the log report's URL tables. A filter on a request's own fields picks requests, and not whole URLs.
// So under "Status is 404", a URL's hits are its 404s, and they add up to the figure that led there.
import { fileTypeOf, OTHER_FILE_TYPE, UNKNOWN_FILE_TYPE } from '../../../googlebot/crawl-stats.ts';
import { isRedirect } from '../../../googlebot/status.ts';
import { memoryRows, selectInMemory } from '../data-table/memory-rows.ts';
import type { DataColumn, RowSource } from '../data-table/row-source.ts';
import type { TableView } from '../data-table/table-view.ts';
import { sum } from '../format.ts';
import type { HeldUrl, HeldUrls } from './data.ts';

const REQUEST_FIELDS = ['day', 'agent', 'status', 'fileType', 'use'] as const;

/** Some of one URL's requests. Each list has the values that occur among them, sorted. */
export interface UrlRow extends Readonly<Record<(typeof REQUEST_FIELDS)[number], readonly string[]>> {
  readonly held: HeldUrl;
  readonly hits: number;
}

/** A row for each URL, day, crawler and status. */
export function visitRows({ urls, kinds }: HeldUrls): UrlRow[] {
  return urls.flatMap((held) => {
    const answered = { fileType: [fileTypeOf(null, held.url)], use: held.use ? [held.use] : [] };
    return held.visits.map(([kind, hits]) => {
      const { day, agent, status } = kinds[kind] as HeldUrls['kinds'][number];
      return { held, hits, day: [day], agent: [agent], status: [String(status)], ...(unanswered(status) ?? answered) };
    });
  });
}

/** As the summary counts them, a redirect or an error has nothing of its URL's type or use. */
function unanswered(status: number): Pick<UrlRow, 'fileType' | 'use'> | undefined {
  if (isRedirect(status)) return { fileType: [OTHER_FILE_TYPE], use: ['redirects'] };
  return status >= 400 || status === 0 ? { fileType: [UNKNOWN_FILE_TYPE], use: ['errors'] } : undefined;
}

export const valuesOf = (rows: readonly UrlRow[], field: (typeof REQUEST_FIELDS)[number]): string[] =>
  [...new Set(rows.flatMap((row) => row[field]))].sort();

function byUrl(visits: readonly UrlRow[]): UrlRow[] {
  return [...Map.groupBy(visits, ({ held }) => held)].map(([held, rows]) => ({
    ...(rows[0] as UrlRow),
    ...Object.fromEntries(REQUEST_FIELDS.map((field) => [field, valuesOf(rows, field)])),
    held,
    hits: sum(rows.map(({ hits }) => hits)),
  }));
}

export function urlRows(visits: readonly UrlRow[]): RowSource<UrlRow> {
  let last: { key: string; source: RowSource<UrlRow> } | undefined;
  /** Typing, sorting and paging pick the same requests, so those are kept. */
  function narrowed(
    view: TableView,
    columns: readonly DataColumn<UrlRow>[],
  ): { source: RowSource<UrlRow>; rest: TableView } {
    const { requests: filters = [], urls = [] } = Object.groupBy(view.filters ?? [], ([name]) =>
      REQUEST_FIELDS.some((field) => field === name) ? 'requests' : 'urls',
    );
    const key = JSON.stringify(filters);
    if (last?.key !== key) last = { key, source: memoryRows(byUrl(selectInMemory(visits, { filters }, columns))) };
    return { source: last.source, rest: { ...view, filters: urls } };
  }
  return {
    read(view, columns, signal) {
      const { source, rest } = narrowed(view, columns);
      return source.read(rest, columns, signal);
    },
    csvHref(view, columns) {
      const { source, rest } = narrowed(view, columns);
      return source.csvHref(rest, columns);
    },
  };
}
