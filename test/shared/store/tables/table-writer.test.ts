import { readdirSync } from 'node:fs';
import { DuckDBInstance } from '@duckdb/node-api';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fileBlobs } from '../../../../infra/local/file-blobs.ts';
import { LINKS } from '../../../../shared/store/tables/declarations.ts';
import { partKey, readTableParts, writeTableIndex } from '../../../../shared/store/tables/table-files.ts';
import { TableWriter, writeTable } from '../../../../shared/store/tables/table-writer.ts';
import { scratch } from '../../../support/command.ts';
import { times } from '../../../support/pages.ts';

test('DuckDB reads back any rows, however they fall into groups', async () => {
  const folder = scratch();
  const connection = await (await DuckDBInstance.create()).connect();
  const text = fc.oneof(fc.constant('same'), fc.string({ unit: 'grapheme' }));
  const values = {
    text,
    texts: fc.array(text),
    integer: fc.integer(),
    real: fc.integer().map((whole) => whole / 8),
    boolean: fc.boolean(),
  };
  const columns = Object.fromEntries(Object.keys(values).map((type) => [type, { type }]));
  const row = fc.record(Object.fromEntries(Object.entries(values).map(([type, value]) => [type, fc.option(value)])));
  await fc.assert(
    fc.asyncProperty(
      fc.array(row, { maxLength: 60, size: 'max' }),
      fc.integer({ min: 1, max: 30 }),
      async (rows, groupRows) => {
        await writeTable(fileBlobs(folder), { name: 'any', columns, groupRows }, rows);
        const read = await connection.runAndReadAll('from read_parquet($1)', [`${folder}/tables/any.parquet`]);
        expect(read.getRowObjectsJS()).toEqual(rows);

        // DuckDB skips groups by their counts of nulls, so a wrong count would lose rows.
        for (const name of Object.keys(columns)) {
          const where = async (condition) => {
            const sql = `from read_parquet($1) where "${name}" ${condition}`;
            return (await connection.runAndReadAll(sql, [`${folder}/tables/any.parquet`])).getRowObjectsJS();
          };
          expect(await where('is null')).toEqual(rows.filter((row) => row[name] === null));
          expect(await where('is not null')).toEqual(rows.filter((row) => row[name] !== null));
        }
      },
    ),
    { seed: 1, numRuns: 15, examples: [[[], 5]] },
  );
});

test('texts that outgrow their dictionary within a group read back, and a range of integers is found', async () => {
  const folder = scratch();
  const connection = await (await DuckDBInstance.create()).connect();
  const columns = {
    id: { type: 'integer', required: true },
    text: { type: 'text' },
    texts: { type: 'texts' },
    byName: { type: 'textsByName' },
    sent: { type: 'time' },
  };
  const rows = times(1500, (id) => ({
    id: id - 700,
    text: id % 7 ? `é${id >> 1}` : null,
    texts: times(id % 500 === 0 ? 300 : id % 3, (item) => `${id} ${item}`),
    byName: [null, {}, { price: `${id}`, stock: null }][id % 3],
    sent: 1.8e12 + id,
  }));
  await writeTable(fileBlobs(folder), { name: 'any', columns, groupRows: 600 }, rows);
  const select = 'select * replace (epoch_ms(sent)::double as sent) from read_parquet($1) where id between $2 and $3';
  const between = async (least, greatest) =>
    (await connection.runAndReadAll(select, [`${folder}/tables/any.parquet`, least, greatest]))
      .getRowObjectsJS()
      .map((row) => ({ ...row, byName: row.byName && Object.fromEntries(row.byName.map(Object.values)) }));
  expect(await between(-700, 800)).toEqual(rows);
  expect(await between(-101, -100)).toEqual(rows.slice(599, 601));
});

test('judging again in fewer parts leaves none of the earlier ones', async () => {
  const folder = scratch();
  const blobs = fileBlobs(folder);
  for (const part of [0, 1, 2]) await new TableWriter(blobs, LINKS, partKey('links', part)).close();
  await writeTableIndex(blobs, { links: 3 });
  await writeTableIndex(blobs, { links: 2 });
  expect(await readTableParts(blobs)).toEqual({ links: 2 });
  expect(readdirSync(`${folder}/tables`)).toEqual(['index.json', 'links.1.parquet', 'links.parquet']);
});
