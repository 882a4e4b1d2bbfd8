// The script's side of `../api.ts`.
import { changeOf, type Params } from '../../../shared/report/html/address.ts';
import { type Loaded, useLoaded } from '../../../shared/report/html/browser/loading.ts';
import type { DataColumn, RowPage, RowSource } from '../../../shared/report/html/data-table/row-source.ts';
import { type Filter, type TableView, viewParams } from '../../../shared/report/html/data-table/table-view.ts';
import type { ACTIONS, READS } from '../api.ts';

export type Answer<Name extends keyof typeof READS> = Awaited<ReturnType<(typeof READS)[Name]>>;

export type Results = NonNullable<Answer<'crawl'>['results']>;

/** Each crawl is a document of its own, so that links within it need only a fragment. */
export const crawlId = new URLSearchParams(location.search).get('crawl');

export const crawlHref = (id: string, fragment = ''): string => `?crawl=${id}${fragment}`;

const addressOf = (path: string, params: Params): string =>
  `${path}?${changeOf({ crawl: crawlId ?? '', ...params }).params}`;

async function send<Value>(address: string, init: RequestInit): Promise<Value> {
  const response = await fetch(address, init).catch(() => {
    throw new Error('botsight does not answer. Start it again with: botsight open');
  });
  if (!response.ok) throw new Error(await response.text());
  const { value, error } = await response.json();
  if (error) throw new Error(error);
  return value;
}

export const read = <Name extends keyof typeof READS>(
  name: Name,
  params: Params,
  signal: AbortSignal,
): Promise<Answer<Name>> => send(addressOf(`api/${name}`, params), { signal });

export const act = (name: keyof typeof ACTIONS, body: object = {}): Promise<string> =>
  send(addressOf(`api/${name}`, {}), { method: 'POST', body: JSON.stringify(body) });

export function useRead<Name extends keyof typeof READS>(name: Name, params: Params = {}): Loaded<Answer<Name>> {
  return useLoaded((signal) => read(name, params, signal), [name, JSON.stringify(params)]);
}

export interface Origin {
  /** Which rows: a table's name, or a query. */
  readonly params: Params;
  /** These always apply, and the reader does not see them. */
  readonly filters?: readonly Filter[];
  /** Columns that cells draw on even when they are not shown. */
  readonly needs?: readonly string[];
}

export function serverRows<Row>({ params, filters = [], needs = [] }: Origin): RowSource<Row> {
  const paramsOf = (view: TableView, columns: readonly DataColumn<Row>[]): Params => ({
    ...params,
    ...viewParams('rows', { ...view, filters: [...filters, ...(view.filters ?? [])] }),
    searched: columns.filter(({ searched }) => searched).map(({ name }) => name),
  });
  return {
    read(view, columns, signal) {
      const fetched = { ...view, columns: [...new Set([...(view.columns ?? []), ...needs])] };
      return read('rows', paramsOf(fetched, columns), signal) as Promise<RowPage<Row>>;
    },
    csvHref: (view, columns) => addressOf('csv', paramsOf(view, columns)),
  };
}
