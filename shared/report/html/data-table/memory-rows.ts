// The row source of the offline reports. `infra/app/explore/select-rows.ts` does the same in SQL.
import { csvHeader, csvRows } from '../../csv.ts';
import { readableUrl } from '../format.ts';
import { cellValue, type DataColumn, type RowPage, type RowSource } from './row-source.ts';
import { type Filter, PAGE_ROWS, pageWithin, parseSort, searchWords, type TableView } from './table-view.ts';

type Columns<Row> = readonly DataColumn<Row>[];

export function memoryRows<Row>(rows: readonly Row[]): RowSource<Row> {
  return {
    read: async (view, columns) => memoryPage(rows, view, columns),
    csvHref: (view, columns) => URL.createObjectURL(new Blob(memoryCsv(rows, view, columns), { type: 'text/csv' })),
  };
}

export function memoryPage<Row>(rows: readonly Row[], view: TableView, columns: Columns<Row>): RowPage<Row> {
  const found = selectInMemory(rows, view, columns);
  const page = pageWithin(view.page ?? 1, found.length);
  return { rows: found.slice((page - 1) * PAGE_ROWS, page * PAGE_ROWS), total: found.length, page };
}

export function memoryCsv<Row>(rows: readonly Row[], view: TableView, columns: Columns<Row>): string[] {
  const shown = columns.filter(({ name }) => view.columns?.includes(name));
  const cells = selectInMemory(rows, view, columns).map((row) =>
    shown.map((column) => {
      const value = cellValue(row, column);
      return typeof value === 'object' ? value?.join(', ') : value;
    }),
  );
  return [csvHeader(shown.map(({ name }) => name)), csvRows(cells)];
}

export function selectInMemory<Row>(rows: readonly Row[], view: TableView, columns: Columns<Row>): readonly Row[] {
  const named = (name: string): DataColumn<Row> => columns.find((column) => column.name === name) as DataColumn<Row>;
  const searched = columns.filter((column) => column.searched);
  const tests = [
    ...(view.filters ?? []).map((filter) => testOf(named(filter[0]), filter)),
    ...searchWords(view.search).map((word) => (row: Row) => searched.some((column) => contains(row, column, word))),
  ];
  const found = rows.filter((row) => tests.every((test) => test(row)));
  if (!view.sort) return found;
  const { column, descending } = parseSort(view.sort);
  return sorted(found, named(column), descending);
}

const itemsOf = <Row>(row: Row, column: DataColumn<Row>): (string | number | boolean)[] =>
  [cellValue(row, column) ?? []].flat().filter((item) => item !== '');

/** A URL matches as it is sent and as it is shown. */
function textsOf<Row>(row: Row, column: DataColumn<Row>): string[] {
  const texts = itemsOf(row, column).map(String);
  return column.type === 'url' ? [...texts, ...texts.map(readableUrl)] : texts;
}

const contains = <Row>(row: Row, column: DataColumn<Row>, lowerCase: string): boolean =>
  textsOf(row, column).some((text) => text.toLowerCase().includes(lowerCase));

function testOf<Row>(column: DataColumn<Row>, [, operator, given = '']: Filter): (row: Row) => boolean {
  const text = String(given);
  const isNumber = column.type === 'number';
  const bound = isNumber ? Number(text) : text;
  // A time is compared as far as the filter spells it, so that a day takes in all its hours.
  const comparable = (item: unknown): number | string => (isNumber ? Number(item) : String(item).slice(0, text.length));
  const is = (row: Row): boolean =>
    isNumber || column.type === 'time'
      ? itemsOf(row, column).some((item) => comparable(item) === bound)
      : textsOf(row, column).includes(text);
  return {
    is,
    'is-not': (row: Row) => !is(row),
    contains: (row: Row) => contains(row, column, text.toLowerCase()),
    lacks: (row: Row) => !contains(row, column, text.toLowerCase()),
    'at-least': (row: Row) => itemsOf(row, column).some((item) => comparable(item) >= bound),
    'at-most': (row: Row) => itemsOf(row, column).some((item) => comparable(item) <= bound),
    empty: (row: Row) => itemsOf(row, column).length === 0,
    'not-empty': (row: Row) => itemsOf(row, column).length > 0,
  }[operator];
}

function sorted<Row>(rows: readonly Row[], column: DataColumn<Row>, descending: boolean): Row[] {
  const keyOf = (row: Row) => {
    const key = column.sortKey ? column.sortKey(row) : (cellValue(row, column) ?? null);
    return Array.isArray(key) ? key.length : key;
  };
  return rows
    .map((row) => ({ row, key: keyOf(row) }))
    .sort(({ key: a }, { key: b }) => {
      if (a === b) return 0;
      if (a === null || b === null) return a === null ? 1 : -1;
      return a < b === descending ? 1 : -1;
    })
    .map(({ row }) => row);
}
