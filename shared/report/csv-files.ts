// A crawl's CSV files.
import { customValue, type ListResult, type PageRow } from '../model/results.ts';
import type { Signals } from '../model/signals.ts';
import { readerOf, type Table } from '../store/tables/columns.ts';
import { FINDINGS, LINKS, PAGES } from '../store/tables/declarations.ts';
import { type Cell, csvCell, csvHeader } from './csv.ts';

export interface CsvFile<Row> {
  readonly header: string;
  readonly rows: (rows: readonly Row[]) => string;
}

/** Each column is a field of the row, as it is unless `cells` says how to spell it. */
function csvFile<Row>(names: readonly string[], cells: Record<string, (row: Row) => unknown>): CsvFile<Row> {
  const readers = names.map((name) => readerOf(name, { value: cells[name] }));
  const spell = (value: unknown): Cell => (Array.isArray(value) ? value.join(' ') : (value as Cell));
  return {
    header: csvHeader(names),
    rows(rows) {
      let text = '';
      for (const row of rows) text += `${readers.map((read) => csvCell(spell(read(row)))).join(',')}\n`;
      return text;
    },
  };
}

function csvOf<Row>({ columns }: Table<Row>, cells: Record<string, (row: Row) => Cell> = {}): CsvFile<Row> {
  const shown = Object.entries(columns).filter(([, { inCsv }]) => inCsv !== false);
  const readers = Object.fromEntries(shown.map(([name, column]) => [name, readerOf(name, column)]));
  const all = { ...readers, ...cells };
  return csvFile(Object.keys(all), all);
}

// These lists' items hold spaces.
const RICH_RESULT_CELLS: Record<string, (row: PageRow) => Cell> = {
  richResults: ({ richResults }) => richResults?.join(' | '),
  richResultsStopped: ({ richResultsStopped }) => richResultsStopped?.join(' | '),
};

/** Each extraction rule has a column of its own, after the others. */
export function pagesCsvOf(rules: readonly string[]): CsvFile<PageRow & { readonly responseMs?: number }> {
  const cells = rules.map((name) => [`custom.${name}`, (row: PageRow) => customValue(row, name)]);
  return csvOf(PAGES, { ...RICH_RESULT_CELLS, ...Object.fromEntries(cells) });
}

// Programs test this cell for being empty.
export const FINDINGS_CSV = csvOf(FINDINGS, { accepted: ({ accepted }) => accepted });

export const LIST_CSV = csvFile<ListResult>(
  ['input', 'expected', 'finalUrl', 'finalStatus', 'matches', 'problems', 'indexable', 'coverage', 'canonical', 'hops'],
  {
    hops: ({ hops }) => hops.map(({ url, status, kind }) => `${url} (${kind === 'http' ? status : kind})`).join(' → '),
  },
);

export const LINKS_HEADER = csvOf(LINKS).header;

/** One page's links, in the columns of `LINKS`. A crawl has millions, so no row is built for them. */
export function linkRows(source: string, page: Signals, statusOf: (link: number) => Cell): string {
  const from = csvCell(source);
  const lines = page.links.map(
    ({ url, text, nofollow = page.nofollow, position = '' }, index) =>
      `${from},${csvCell(url)},${csvCell(text)},${nofollow},${statusOf(index) ?? ''},${position}\n`,
  );
  return lines.join('');
}
