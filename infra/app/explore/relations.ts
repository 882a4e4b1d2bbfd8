// What the app's tables select from: a declared table, or the user's own query.
import { UsageError } from '../../../shared/model/errors.ts';
import type { Severity, Summary } from '../../../shared/model/results.ts';
import { TABLES } from '../../../shared/store/tables/declarations.ts';
import type { QuerySession } from '../query/answer.ts';
import type { OpenCrawl } from './open-crawl.ts';
import { kindOfSqlType, quotedName, type Relation } from './select-rows.ts';

/** A string, a quoted name or a comment, or else the semicolon that ends a query. */
const QUOTED_OR_ENDING = /'[^']*'|"[^"]*"|--[^\n]*|\/\*.*?\*\/|;(?=\s*(;|--|\/\*|$))/gs;

async function described(session: QuerySession, relation: Pick<Relation, 'sql' | 'parameters'>): Promise<Relation> {
  const { rows } = await session.query(`describe select * from (\n${relation.sql}\n)`, relation);
  const columns = rows.map((row) => ({ name: String(row.column_name), type: String(row.column_type) }));
  const key = columns.filter(({ type }) => kindOfSqlType(type) !== 'list').map(({ name }) => name);
  return { ...relation, columns, key };
}

export async function queryRelation(crawl: OpenCrawl, sql: string, signal: AbortSignal): Promise<Relation> {
  const session = await crawl.session();
  // Run as it was typed first, so that an error points into the user's own text, and nothing but one SELECT is wrapped.
  await session.query(sql, { limit: 0, signal });
  return described(session, { sql: sql.replace(QUOTED_OR_ENDING, (found) => (found === ';' ? '' : found)) });
}

export async function tableRelation(crawl: OpenCrawl, name: string): Promise<Relation> {
  if (!TABLES.some((table) => table.name === name)) throw new UsageError(`There is no table ${name}.`);
  const session = await crawl.session();
  if (name !== 'pages') return described(session, { sql: `from ${quotedName(name)}` });
  const pages = await described(session, pagesWithDerivedColumns(await crawl.summary()));
  return { ...pages, key: ['url'], sortedBy: { findings: 'weight' } };
}

/** Those that `pageColumns` adds. */
function pagesWithDerivedColumns({ findings, extractions }: Summary): Pick<Relation, 'sql' | 'parameters'> {
  const idsOf = (severity: Severity): string =>
    findings.flatMap((group) => (group.severity === severity ? group.id : [])).join();
  const tally = (severity: Severity): string =>
    `len(list_filter(findings, lambda id: list_contains(string_split($${severity}, ','), id))) as ${severity}s`;
  const extracted = extractions.map(({ name }, index) => `, custom[$rule${index}] as ${quotedName(`custom.${name}`)}`);
  const rules = Object.fromEntries(extractions.map(({ name }, index) => [`rule${index}`, name]));
  return {
    sql: `select *, ${tally('error')}, ${tally('warning')}, len(findings) - errors - warnings as notices,
      errors * 9999 + warnings * 99 + len(findings) as weight${extracted.join('')}
      from pages`,
    parameters: { error: idsOf('error'), warning: idsOf('warning'), ...rules },
  };
}
