// What a stack keeps beside its crawls, for Athena and for trends. Keys are from the top of the bucket.
import type { Table } from '../tables/columns.ts';
import { TABLES, URLS } from '../tables/declarations.ts';
import { INDEXING, SEARCH, VISITS } from '../tables/imported.ts';

/** Expires as the crawls do. */
export const ATHENA_FOLDER = 'athena/';
export const QUERY_RESULTS_FOLDER = `${ATHENA_FOLDER}results/`;

/** Never expires. */
export const HISTORY_FOLDER = 'history/';

export const PARTITION_KEY = 'crawl';

/** `botsight import` fills these on the user's machine, so on a stack they would always look empty. */
const IMPORTED: readonly Table[] = [SEARCH, INDEXING, VISITS];

/** Each has a partition for each stored crawl. */
export const PARTITIONED_TABLES: readonly Table[] = [...TABLES.filter((table) => !IMPORTED.includes(table)), URLS];

/** Whether its files hold ids in place of URLs, so that users query it through a view. */
export const needsView = ({ columns }: Table): boolean =>
  Object.values(columns).some(({ type }) => type === 'urlId' || type === 'urlIdOrText');

/** The Glue table that lies directly over a table's files. */
export const storedName = (table: Table): string => (needsView(table) ? `${table.name}_by_id` : table.name);

/** Athena reads every file of a folder, so each table needs its own, and the files of a crawl are copied there. */
export const tableFolder = ({ name }: Table): string => `${ATHENA_FOLDER}tables/${name}/`;

export const partitionFolder = (table: Table, crawl: string): string =>
  `${tableFolder(table)}${PARTITION_KEY}=${crawl}/`;

export const trendFolder = ({ name }: Table): string => `${HISTORY_FOLDER}tables/${name}/`;

export const summaryKey = (schedule: string, crawl: string): string =>
  `${HISTORY_FOLDER}summaries/${schedule}/${crawl}.json`;
