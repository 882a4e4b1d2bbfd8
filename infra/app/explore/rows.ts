// The rows behind any of the app's tables, a page at a time or all as CSV.
import { BOM } from '../../../shared/report/csv.ts';
import { memoryCsv, memoryPage } from '../../../shared/report/html/data-table/memory-rows.ts';
import type { DataColumn, RowPage } from '../../../shared/report/html/data-table/row-source.ts';
import { PAGE_ROWS, pageWithin, type TableView } from '../../../shared/report/html/data-table/table-view.ts';
import { csvChunks } from '../query/csv.ts';
import type { OpenCrawl } from './open-crawl.ts';
import { type Relation, selectRows } from './select-rows.ts';

/** Finding a page's few inlinks takes a pass over all links. Reading on to their end spares a second one to count them. */
const ROWS_READ_AHEAD = 1000;

export interface Rows {
  page(view: TableView): Promise<RowPage<unknown>>;
  csv(view: TableView): AsyncIterable<string> | Iterable<string>;
}

export function listedRows<Row>(rows: readonly Row[], columns: readonly DataColumn<Row>[]): Rows {
  return { page: async (view) => memoryPage(rows, view, columns), csv: (view) => memoryCsv(rows, view, columns) };
}

export function sqlRows(crawl: OpenCrawl, relation: Relation, searched: readonly string[], signal: AbortSignal): Rows {
  return {
    async page(view) {
      const { rows, count, parameters } = selectRows(relation, view, searched);
      const limit = view.sort ? PAGE_ROWS : ROWS_READ_AHEAD;
      const read = (page: number): Promise<unknown[]> =>
        crawl.rows(`${rows} limit ${limit} offset ${(page - 1) * PAGE_ROWS}`, { parameters, signal });
      const asked = view.page ?? 1;
      const first = await read(asked);
      const sawEnd = first.length < limit && (first.length > 0 || asked === 1);
      const total = sawEnd
        ? (asked - 1) * PAGE_ROWS + first.length
        : Number((await crawl.rows<{ total: number }>(count, { parameters, signal }))[0]?.total);
      const page = pageWithin(asked, total);
      return { rows: (page === asked ? first : await read(page)).slice(0, PAGE_ROWS), total, page };
    },
    async *csv(view) {
      const { rows, parameters } = selectRows(relation, view, searched);
      yield* csvChunks((await crawl.session()).stream(rows, { parameters, signal }), BOM);
    },
  };
}
