// The SQL that shows a table as it is declared, with URLs in place of their ids.
import { COLUMN_TYPES, idColumnOf, type Table } from './columns.ts';

/**
 * `files` and `urls` are what the engine calls the table's files and those of the `urls` table. With no files, the
 * table is empty. Where the files are of many crawls, `partitionKeys` tell the crawls apart, in both tables.
 */
export function viewOf(
  { columns }: Table,
  files: string | undefined,
  urls: string,
  partitionKeys: readonly string[] = [],
): string {
  const declared = Object.entries(columns).map(([name, { type }]) => ({ name, type }));
  if (!files) {
    const nulls = declared.map(({ name, type }) => `cast(null as ${COLUMN_TYPES[type].sql}) as "${name}"`);
    return `select ${nulls.join(', ')} where false`;
  }

  function select(byId: typeof declared): string {
    const values = declared.map((column) =>
      byId.includes(column) ? `"${column.name}".url as "${column.name}"` : `stored."${column.name}"`,
    );
    const joins = byId.map(({ name }) => {
      const sameCrawl = partitionKeys.map((key) => ` and "${name}".${key} = stored.${key}`);
      return ` join ${urls} as "${name}" on "${name}".id = stored."${idColumnOf(name)}"${sameCrawl.join('')}`;
    });
    const keys = partitionKeys.map((key) => `stored.${key}`);
    return `select ${[...values, ...keys].join(', ')} from ${files} as stored${joins.join('')}`;
  }

  const ids = declared.filter(({ type }) => type === 'urlId');
  const either = declared.find(({ type }) => type === 'urlIdOrText');
  // With an outer join and `coalesce`, a filter on the URL could be applied only after every row had been joined.
  return either
    ? `${select([...ids, either])} union all ${select(ids)} where stored."${either.name}" is not null`
    : select(ids);
}
