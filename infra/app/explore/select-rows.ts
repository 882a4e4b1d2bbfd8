// A data table's view as SQL. `shared/report/html/data-table/memory-rows.ts` does the same in memory.
// What the user typed is always a bound parameter, and a column's name is used only if the relation has it.
import { UsageError } from '../../../shared/model/errors.ts';
import {
  type Filter,
  parseSort,
  searchWords,
  type TableView,
} from '../../../shared/report/html/data-table/table-view.ts';

type Parameter = string | number | boolean;

interface SqlColumn {
  readonly name: string;
  /** As DuckDB names it. */
  readonly type: string;
}

/** Rows that can be selected from. */
export interface Relation {
  readonly sql: string;
  readonly parameters?: Readonly<Record<string, Parameter>>;
  readonly columns: readonly SqlColumn[];
  /** Columns that are sorted by another. */
  readonly sortedBy?: Readonly<Record<string, string>>;
  /** These settle ties, so that no row is on two pages. */
  readonly key: readonly string[];
}

export interface Selection {
  readonly rows: string;
  readonly count: string;
  readonly parameters: Record<string, Parameter>;
}

export function kindOfSqlType(type: string): 'list' | 'number' | 'boolean' | 'time' | 'text' {
  if (type.endsWith('[]')) return 'list';
  if (/^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|DOUBLE|FLOAT|DECIMAL.*)$/.test(type)) return 'number';
  if (type === 'BOOLEAN') return 'boolean';
  return /^(TIMESTAMP|DATE)/.test(type) ? 'time' : 'text';
}

export const quotedName = (name: string): string => `"${name.replaceAll('"', '""')}"`;

const BEYOND_ASCII = /[^\0-\x7f]+/gu;

export function selectRows(relation: Relation, view: TableView, searched: readonly string[]): Selection {
  const parameters = { ...relation.parameters };
  function bind(value: Parameter): string {
    const name = `p${Object.keys(parameters).length}`;
    parameters[name] = value;
    return `$${name}`;
  }
  function named(name: string): SqlColumn {
    const column = relation.columns.find((known) => known.name === name);
    if (!column) throw new UsageError(`There is no column ${name}.`);
    return column;
  }

  const conditions = [
    ...(view.filters ?? []).map((filter) => conditionOf(named(filter[0]), filter, bind)),
    ...searchWords(view.search).map(
      (word) =>
        searched.map((name) => conditionOf(named(name), [name, 'contains', word], bind)).join(' or ') || 'false',
    ),
  ];
  const where = conditions.length > 0 ? ` where (${conditions.join(') and (')})` : '';
  const from = `from (\n${relation.sql}\n)${where}`;

  function orderOf(sort: string): string {
    const { column, descending } = parseSort(sort);
    const { name, type } = named(relation.sortedBy?.[column] ?? column);
    const value = kindOfSqlType(type) === 'list' ? `len(${quotedName(name)})` : quotedName(name);
    return ` order by ${[`${value} ${descending ? 'desc' : 'asc'} nulls last`, ...relation.key.map(quotedName)].join(', ')}`;
  }
  const shown = view.columns?.map((name) => quotedName(named(name).name)).join(', ') ?? '*';
  return {
    rows: `select ${shown} ${from}${view.sort ? orderOf(view.sort) : ''}`,
    count: `select count(*) as total ${from}`,
    parameters,
  };
}

function conditionOf(column: SqlColumn, [, operator, given = '']: Filter, bind: (value: Parameter) => string): string {
  const [value, kind, text] = [quotedName(column.name), kindOfSqlType(column.type), String(given).toWellFormed()];
  const asText = kind === 'list' ? `array_to_string(${value}, chr(10))` : `${value}::varchar`;

  function compare(sign: string): string {
    if (kind === 'number') return Number.isFinite(Number(text)) ? `${value} ${sign} ${bind(Number(text))}` : 'false';
    // A time is compared as far as the filter spells it, so that a day takes in all its hours.
    return `left(${kind === 'time' ? `replace(${asText}, ' ', 'T')` : asText}, ${text.length}) ${sign} ${bind(text)}`;
  }
  function is(): string {
    if (kind === 'number' || kind === 'time') return compare('=');
    if (kind === 'list') return `list_contains(${value}::varchar[], ${bind(text)})`;
    const spellings = new Set([text, text.replace(BEYOND_ASCII, encodeURIComponent)]);
    return [...spellings].map((spelling) => `${asText} = ${bind(spelling)}`).join(' or ');
  }
  function contains(): string {
    const wanted = bind(text.toLowerCase());
    // Decoding is slow, and only letters beyond ASCII are shown decoded.
    const forms = text.match(BEYOND_ASCII) ? [asText, `try(url_decode(${asText}))`] : [asText];
    return forms.map((form) => `contains(lower(${form}), ${wanted})`).join(' or ');
  }
  const isFilled = (): string => `${asText} <> ''`;
  const not = (condition: () => string) => () => `(${condition()}) is not true`;
  return {
    is,
    'is-not': not(is),
    contains,
    lacks: not(contains),
    'at-least': () => compare('>='),
    'at-most': () => compare('<='),
    empty: not(isFilled),
    'not-empty': isFilled,
  }[operator]();
}
