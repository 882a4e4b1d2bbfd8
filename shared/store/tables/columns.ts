// What a table's declaration can say, and how it is stored.
import type { SchemaElement } from 'hyparquet-writer';

const TEXT = { type: 'BYTE_ARRAY', converted_type: 'UTF8' } as const;

/** Each type in Parquet, in SQL and in Glue's catalog. */
export const COLUMN_TYPES = {
  text: { parquet: TEXT, sql: 'VARCHAR', glue: 'string' },
  texts: { parquet: TEXT, sql: 'VARCHAR[]', glue: 'array<string>' },
  textsByName: { parquet: TEXT, sql: 'MAP(VARCHAR, VARCHAR)', glue: 'map<string,string>' },
  integer: { parquet: { type: 'INT32' }, sql: 'INTEGER', glue: 'int' },
  real: { parquet: { type: 'DOUBLE' }, sql: 'DOUBLE', glue: 'double' },
  boolean: { parquet: { type: 'BOOLEAN' }, sql: 'BOOLEAN', glue: 'boolean' },
  /** Given as milliseconds since 1970. */
  time: { parquet: { type: 'INT64', converted_type: 'TIMESTAMP_MILLIS' }, sql: 'TIMESTAMP', glue: 'timestamp' },
  /** Given and stored as an id of the `urls` table. SQL shows the URL. */
  urlId: { parquet: { type: 'INT32' }, sql: 'VARCHAR', glue: 'string' },
  /** The same, or the URL itself where it has no id. A table can have one such column. */
  urlIdOrText: { parquet: { type: 'INT32' }, sql: 'VARCHAR', glue: 'string' },
} as const satisfies Record<string, { parquet: Omit<SchemaElement, 'name'>; sql: string; glue: string }>;

export interface Column<Row> {
  readonly type: keyof typeof COLUMN_TYPES;
  /** One line, in Markdown. */
  readonly meaning: string;
  /** By default, the row's field of the column's name. */
  readonly value?: (row: Row) => unknown;
  /** Never null, which makes a column of millions of rows faster to write. */
  readonly required?: true;
  readonly inCsv?: false;
}

export interface Table<Row = never> {
  readonly name: string;
  /** Follows "A row for each". */
  readonly rowForEach: string;
  readonly columns: Readonly<Record<string, Column<Row>>>;
  /** How many rows a writer holds before it encodes them. Narrow rows compress better in larger groups. */
  readonly groupRows?: number;
}

/** Every field of a row must have a column, so that the compiler tells of one that was forgotten. */
export type TableOf<Row> = Table<Row> & { readonly columns: Readonly<Record<keyof Row, Column<Row>>> };

/** A column of a Parquet file. */
export interface StoredColumn<Row> extends Pick<Column<Row>, 'type' | 'required'> {
  readonly name: string;
  readonly value: (row: Row) => unknown;
}

export const idColumnOf = (name: string): string => `${name}Id`;

export function readerOf<Row>(name: string, { value }: Pick<Column<Row>, 'value'>): (row: Row) => unknown {
  return value ?? ((row) => row[name as keyof Row]);
}

const ifNumber = (value: unknown): unknown => (typeof value === 'number' ? value : null);
const ifString = (value: unknown): unknown => (typeof value === 'string' ? value : null);

export function storedColumnsOf<Row>({ columns }: Table<Row>): StoredColumn<Row>[] {
  return Object.entries(columns).flatMap(([name, column]): StoredColumn<Row>[] => {
    const { type, required } = column;
    const value = readerOf(name, column);
    if (type === 'urlId') return [{ name: idColumnOf(name), type: 'integer', required: true, value }];
    if (type !== 'urlIdOrText') return [{ name, type, required, value }];
    return [
      { name: idColumnOf(name), type: 'integer', value: (row) => ifNumber(value(row)) },
      { name, type: 'text', value: (row) => ifString(value(row)) },
    ];
  });
}
