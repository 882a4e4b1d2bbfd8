// The one table that is searched, filtered, sorted, paged and exported. All that the reader chooses is in the address.
import type { ComponentChildren, VNode } from 'preact';
import { count, moment, plural } from '../../../formats/wording.ts';
import { useLoaded } from '../browser/loading.ts';
import { navigate, useAddress } from '../browser/navigation.ts';
import { Callout } from '../elements.tsx';
import { readableUrl } from '../format.ts';
import { Table } from '../table.tsx';
import { cellValue, type DataColumn, type RowPage, type RowSource } from './row-source.ts';
import { PAGE_ROWS, parseSort, readView, type TableView, viewParams } from './table-view.ts';
import { Toolbar } from './toolbar.tsx';

interface Props<Row> {
  /** Its keys in the address start with this. Within an open page, begin it with `url.`. */
  readonly name: string;
  /** What a row is, in the singular. */
  readonly noun: string;
  readonly columns: readonly DataColumn<Row>[];
  /** Keep it the same object between renders: another is read anew. */
  readonly source: RowSource<Row>;
  /** Until the reader chooses another order, as in `TableView`. */
  readonly sort?: string;
  /** Said when the table has no rows at all. */
  readonly none?: ComponentChildren;
}

export function DataTable<Row>({ name, noun, columns, source, sort, none = 'None.' }: Props<Row>): VNode {
  const chosen = readView(useAddress().params, name);
  const { view, unknown } = withDefaults(chosen, columns, sort);
  const { value, error, isLoading } = useLoaded(
    (signal) => source.read(view, columns, signal),
    [source, JSON.stringify(view)],
  );
  const change = (changes: TableView, typedIn?: string): void =>
    navigate(viewParams(name, { ...chosen, page: 1, ...changes }), { typedIn: typedIn && `${name}.${typedIn}` });
  const download = (): void =>
    Object.assign(document.createElement('a'), {
      href: source.csvHref(view, columns),
      download: `${name.split('.').at(-1)}.csv`,
    }).click();

  const isNarrowed = !!view.search || !!view.filters?.length;
  if (value?.total === 0 && !isNarrowed && !isLoading) return <p class="quiet">{none}</p>;
  return (
    <div class="data-table" aria-busy={isLoading}>
      <Toolbar columns={columns} view={view} onChange={change} onDownload={download} />
      {unknown.length > 0 && (
        <Callout tone="warning" title={`Not filtered by ${unknown.join(', ')}`} lines={['There is no such column.']} />
      )}
      {error && <Callout tone="error" title="The rows cannot be shown" lines={[error]} />}
      <Table
        rows={value?.rows ?? []}
        label={`${noun}s`}
        columns={columns
          .filter((column) => view.columns?.includes(column.name))
          .map((column) => ({
            ...sortingHead(column, view.sort ?? '', (next) => change({ sort: next })),
            look: column.look ?? LOOKS[column.type],
            cell: (row: Row) => (column.cell ? column.cell(row) : plainCell(row, column)),
          }))}
      />
      {value && <Pager {...value} noun={noun} onPage={(page) => change({ page })} />}
    </div>
  );
}

/** An address may come from another crawl, which had other columns. */
function withDefaults<Row>(
  chosen: TableView,
  columns: readonly DataColumn<Row>[],
  sort?: string,
): { view: TableView; unknown: string[] } {
  const exists = (name: string): boolean => columns.some((column) => column.name === name);
  const { filters = [] } = chosen;
  const picked = columns.filter(({ name }) => chosen.columns?.includes(name));
  const view: TableView = {
    ...chosen,
    filters: filters.filter(([column]) => exists(column)),
    sort: chosen.sort && exists(parseSort(chosen.sort).column) ? chosen.sort : sort,
    columns: (picked.length > 0 ? picked : columns.filter(({ hidden }) => !hidden)).map(({ name }) => name),
  };
  return { view, unknown: filters.map(([column]) => column).filter((column) => !exists(column)) };
}

const LOOKS = { text: 'text', url: 'example', list: 'text', number: 'number', boolean: undefined, time: undefined };

function sortingHead<Row>(
  { name, label, type, hint }: DataColumn<Row>,
  sort: string,
  onSort: (sort: string) => void,
): { sorted?: 'ascending' | 'descending'; head: VNode } {
  const { column, descending } = parseSort(sort);
  const goesDown = column === name ? !descending : type === 'list';
  return {
    sorted: column === name ? (descending ? 'descending' : 'ascending') : undefined,
    head: (
      <button type="button" title={hint} onClick={() => onSort(goesDown ? `-${name}` : name)}>
        {label}
      </button>
    ),
  };
}

function plainCell<Row>(row: Row, column: DataColumn<Row>): ComponentChildren {
  const value = cellValue(row, column) ?? [];
  if (typeof value === 'number') return count(value);
  if (typeof value === 'boolean') return value ? 'Yes' : <span class="quiet">No</span>;
  if (typeof value !== 'string') return value.join(', ') || <span class="quiet">–</span>;
  if (column.type === 'time' && value.includes('T')) return moment(value);
  return column.type === 'url' ? readableUrl(value) : value;
}

function Pager<Row>(props: RowPage<Row> & { noun: string; onPage: (page: number) => void }): VNode {
  const { rows, total, page, noun, onPage } = props;
  const start = (page - 1) * PAGE_ROWS;
  const last = Math.ceil(total / PAGE_ROWS);
  // A disabled button would drop the keyboard's focus on reaching the last page.
  const step = (label: string, to: number): VNode => (
    <button type="button" aria-disabled={to < 1 || to > last} onClick={() => to >= 1 && to <= last && onPage(to)}>
      {label}
    </button>
  );
  return (
    <div class="pager">
      <output>
        {total > 0
          ? `${count(start + 1)}–${count(start + rows.length)} of ${plural(total, noun)}`
          : `No ${noun} matches.`}
      </output>
      {last > 1 && (
        <>
          <span class="printed">Only these are printed. Export CSV has them all.</span>
          {step('Previous', page - 1)}
          {step('Next', page + 1)}
        </>
      )}
    </div>
  );
}
