// SQL over one crawl's tables.
import { mkdtempDisposableSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { DuckDBInstance, DuckDBResult, DuckDBType, DuckDBValue } from '@duckdb/node-api';
import { UsageError, WorkError } from '../../../shared/model/errors.ts';
import { readResults } from '../../../shared/store/stored-results.ts';
import { notImported } from '../../../shared/store/tables/not-imported.ts';
import { fileBlobs } from '../../local/file-blobs.ts';
import {
  type Answer,
  objectsOf,
  type QueryOptions,
  type QuerySession,
  type Row,
  type RowBatch,
  type SessionOptions,
  type Value,
} from './answer.ts';
import { openDatabase } from './database.ts';
import { findTables } from './find-tables.ts';
import { checkOnlySelects } from './only-select.ts';
import { toValue } from './values.ts';

const INTERRUPT_EVERY_MS = 50;

export async function query(folder: string, sql: string, options: QueryOptions = {}): Promise<Row[]> {
  using session = await openQuerySession(folder);
  return (await session.query(sql, options)).rows;
}

export async function openQuerySession(folder: string, { onBuild }: SessionOptions = {}): Promise<QuerySession> {
  const files = (await findTables(folder)) ?? (await (await import('./build-tables.ts')).buildTables(folder, onBuild));
  const { summary } = await readResults(fileBlobs(folder), folder);

  const spill = mkdtempDisposableSync(join(tmpdir(), 'botsight-query-'));
  const database = await openDatabase(files, spill.path).catch((error: Error) => {
    spill.remove();
    throw new UsageError(`The tables cannot be read. Rebuild them with: botsight report ${folder}\n${error.message}`);
  });
  process.once('exit', spill.remove);

  const closing = new AbortController();
  function close(): void {
    closing.abort(new UsageError('The query session is closed.'));
    database.closeSync();
    process.off('exit', spill.remove);
    spill.remove();
  }
  const stream: QuerySession['stream'] = (sql, { parameters, signal } = {}) =>
    batchesOf(database, sql, parameters, AbortSignal.any(signal ? [signal, closing.signal] : [closing.signal]));
  return {
    complete: summary.complete,
    notImported: (sql) => notImported(sql, summary),
    query: (sql, options) => collect(stream(sql, options), options?.limit ?? Infinity),
    stream,
    close,
    [Symbol.dispose]: close,
  };
}

async function collect(batches: AsyncIterable<RowBatch>, limit: number): Promise<Answer> {
  let columns: readonly string[] = [];
  const rows: Row[] = [];
  for await (const batch of batches) {
    columns = batch.columns;
    if (rows.push(...objectsOf(batch)) > limit) return { columns, rows: rows.slice(0, limit), cut: true };
  }
  return { columns, rows, cut: false };
}

/** Each query has a connection of its own, so that it neither waits for another nor ends with it. */
async function* batchesOf(
  database: DuckDBInstance,
  sql: string,
  parameters: QueryOptions['parameters'],
  signal: AbortSignal,
): AsyncGenerator<RowBatch> {
  signal.throwIfAborted();
  const connection = await database.connect().catch((error) => Promise.reject(signal.reason ?? error));
  // DuckDB forgets an interrupt that comes between two of a query's steps, so it is repeated.
  const interrupting = setInterval(() => signal.aborted && connection.interrupt(), INTERRUPT_EVERY_MS).unref();
  let result: DuckDBResult | undefined;
  try {
    await checkOnlySelects(connection, sql);
    result = await connection.stream(sql, parameters as DuckDBValue[] | undefined);
    const columns = result.deduplicatedColumnNames();
    // Only these types, and not those of the rows' own chunks, tell JSON from text.
    const types = result.columnTypes();
    const convert = (value: DuckDBValue, column: number): Value => toValue(value, types[column] as DuckDBType, toValue);
    let isEmpty = true;
    for await (const rows of result.yieldRows()) {
      signal.throwIfAborted();
      isEmpty = false;
      yield { columns, rows: rows.map((row) => row.map(convert)) };
    }
    signal.throwIfAborted();
    if (isEmpty) yield { columns, rows: [] };
  } catch (error) {
    signal.throwIfAborted();
    throw explain(error as Error);
  } finally {
    clearInterval(interrupting);
    result?.closeSync();
    connection.closeSync();
  }
}

function explain(error: Error): Error {
  const { message } = error;
  if (error instanceof UsageError) return error;
  if (message.includes('Permission Error'))
    return new UsageError("A query reads only the crawl's tables, and no file.");
  if (message.includes('Out of Memory Error')) {
    return new WorkError('The query needs too much memory. Ask for fewer rows or columns, or for shorter lists.');
  }
  return new UsageError(message);
}
