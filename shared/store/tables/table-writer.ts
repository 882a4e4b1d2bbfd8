import { ByteWriter } from 'hyparquet-writer';
import { writeMetadata } from 'hyparquet-writer/src/metadata.js';
import { BlobWriter } from '../blob-writer.ts';
import type { Blobs } from '../blobs.ts';
import { ColumnWriter } from './column-writer.ts';
import { storedColumnsOf, type Table } from './columns.ts';
import { takeBytes } from './encodings.ts';
import { leavesOf, schemaOf } from './parquet-columns.ts';
import { partKey } from './table-files.ts';

type Metadata = Parameters<typeof writeMetadata>[1];

const GROUP_ROWS = 20_000;
const MAGIC = Buffer.from('PAR1');

/** One Parquet file of a table. It holds one group of rows at a time. */
export class TableWriter<Row> {
  readonly #columns: readonly { readonly value: (row: Row) => unknown; readonly writer: ColumnWriter }[];
  readonly #groupRows: number;
  readonly #metadata: Metadata;
  readonly #file = new ByteWriter();
  readonly #blob: BlobWriter;
  #rows = 0;

  constructor(blobs: Blobs, table: Table<Row>, key = partKey(table.name, 0)) {
    const leaves = storedColumnsOf(table).flatMap(leavesOf);
    this.#columns = leaves.map(({ path, value }) => ({ value, writer: new ColumnWriter(path) }));
    this.#groupRows = table.groupRows ?? GROUP_ROWS;
    const schema = schemaOf(table.name, leaves);
    this.#metadata = { version: 2, created_by: 'botsight', schema, num_rows: 0n, row_groups: [], metadata_length: 0 };
    this.#blob = new BlobWriter(blobs, key);
    this.#file.appendBytes(MAGIC);
  }

  add(row: Row): void {
    for (const { writer, value } of this.#columns) writer.add(value(row));
    if (++this.#rows === this.#groupRows) this.#endGroup();
  }

  /** Waits until the store has taken the groups that are full. */
  async flush(): Promise<void> {
    if (this.#file.index > 0) await this.#blob.write(takeBytes(this.#file).slice());
  }

  async close(): Promise<void> {
    if (this.#rows > 0) this.#endGroup();
    writeMetadata(this.#file, this.#metadata);
    this.#file.appendBytes(MAGIC);
    await this.flush();
    await this.#blob.close();
  }

  /** Stores nothing, unless it was closed. */
  abandon(): Promise<void> {
    return this.#blob.abandon();
  }

  #endGroup(): void {
    const columns = this.#columns.map(({ writer }) => writer.endGroup(this.#file));
    const total_byte_size = columns.reduce((sum, { meta_data }) => sum + meta_data.total_uncompressed_size, 0n);
    this.#metadata.row_groups.push({ columns, total_byte_size, num_rows: BigInt(this.#rows) });
    this.#metadata.num_rows += BigInt(this.#rows);
    this.#rows = 0;
  }
}

const ROWS_PER_FLUSH = 1000;

/** A whole table, as one file. */
export async function writeTable<Row>(
  blobs: Blobs,
  table: Table<Row>,
  rows: Iterable<Row>,
  key?: string,
): Promise<void> {
  const writer = new TableWriter(blobs, table, key);
  try {
    let count = 0;
    for (const row of rows) {
      writer.add(row);
      if (++count % ROWS_PER_FLUSH === 0) await writer.flush();
    }
    await writer.close();
  } finally {
    await writer.abandon();
  }
}
