// The Glue tables, the views and the saved queries on Trino. It needs Java, so it runs only with TRINO=1.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CreateBucketCommand } from '@aws-sdk/client-s3';
import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { glueTables } from '../../infra/cdk/glue-tables.ts';
import { fileBlobs } from '../../infra/local/file-blobs.ts';
import { copyTables, syncPartitions } from '../../shared/aws/athena-partitions.ts';
import { s3Client } from '../../shared/aws/clients.ts';
import { s3Blobs } from '../../shared/aws/s3-blobs.ts';
import { SAVED_QUERIES } from '../../shared/store/athena/saved-queries.ts';
import { PAGES } from '../../shared/store/tables/declarations.ts';
import { writeTableIndex } from '../../shared/store/tables/table-files.ts';
import { writeTable } from '../../shared/store/tables/table-writer.ts';
import { times } from '../support/pages.ts';
import { savedAnswers, storeScheduledRuns } from '../support/scheduled-runs.ts';
import { createGlueTables, startEmulator } from './emulator.ts';
import { startTrino } from './trino.ts';

const NAME = 'botsight';
const tables = glueTables(NAME, NAME);

describe.runIf(process.env.TRINO)('on Trino', () => {
  let folder, emulator, trino, stored;

  beforeAll(async () => {
    folder = mkdtempSync(join(tmpdir(), 'botsight-trino-'));
    emulator = await startEmulator();
    Object.assign(process.env, { BOTSIGHT_BUCKET: NAME, BOTSIGHT_DATABASE: NAME });
    await s3Client().send(new CreateBucketCommand({ Bucket: NAME }));
    await createGlueTables(NAME, tables);
    stored = await storeScheduledRuns();
    trino = await startTrino(folder, NAME);
  });

  afterAll(() => {
    trino?.stop();
    emulator?.stop();
    rmSync(folder, { recursive: true, force: true });
  });

  test.each(tables)('every column of $name can be read', async ({ name, storageDescriptor, partitionKeys = [] }) => {
    const [row] = await trino.select(`select * from ${name}`);
    expect(Object.keys(row)).toEqual([...storageDescriptor.columns, ...partitionKeys].map(({ name }) => name));
  });

  test.each(['pages', 'findings', 'causes', 'requests', 'hreflang', 'urls', 'links_by_id', 'resources_by_id'])(
    '%s has the values that DuckDB reads',
    async (table) => {
      const key = `tables/${table.replace('_by_id', '')}.parquet`;
      await fileBlobs(folder).put(key, stored.runs[1].files.get(key));
      const duckdb = await (await DuckDBInstance.create()).connect();
      const rows = (await duckdb.runAndReadAll('from read_parquet($1)', [join(folder, key)])).getRowObjectsJS();
      const expected = rows.map((row) => ({
        ...Object.fromEntries(Object.entries(row).map(([name, value]) => [name.toLowerCase(), value])),
        ...(row.sentAt && { sentat: row.sentAt.toISOString().replace('T', ' ').replace('Z', '') }),
        ...(row.custom && { custom: Object.fromEntries(row.custom.map(({ key, value }) => [key, value])) }),
        crawl: 'shop-2',
      }));
      expect(await trino.select(`select * from ${table} where crawl = 'shop-2'`)).toEqual(expected);
    },
  );

  test.each(SAVED_QUERIES)('$id: $question', async ({ id, sql }) => {
    const { only = () => true, rows } = savedAnswers(stored.url)[id];
    expect((await trino.select(sql)).filter(only)).toMatchObject(rows);
  });

  test('a file of several groups is read whole, also where its texts outgrow their dictionary', async () => {
    const page = (at) => ({
      url: `/${at}`,
      status: at % 3 ? at : null,
      indexable: at % 5 === 0,
      robots: times(at % 3, (item) => `${at} ${item}`),
    });
    const rows = times(45_000, page);
    const crawl = s3Blobs(s3Client(), NAME, 'crawls/large/');
    await writeTable(crawl, PAGES, rows);
    await writeTableIndex(crawl, { pages: 1 });
    await copyTables(s3Client(), NAME, 'large');
    await syncPartitions(s3Client(), NAME, NAME);
    const read = await trino.select(
      `select url, status, indexable, robots from pages where crawl = 'large' order by length(url), url`,
    );
    expect(read).toEqual(rows);
  });
});
