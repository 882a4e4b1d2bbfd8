// The Glue tables and the saved queries, on the files that verify leaves in the bucket. DuckDB stands in for Athena.
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { ListObjectsV2Command } from '@aws-sdk/client-s3';
import { DuckDBInstance } from '@duckdb/node-api';
import { afterAll, expect, test } from 'vitest';
import { glueTables } from '../../../infra/cdk/glue-tables.ts';
import { fileBlobs } from '../../../infra/local/file-blobs.ts';
import { s3Client } from '../../../shared/aws/clients.ts';
import { s3Blobs } from '../../../shared/aws/s3-blobs.ts';
import { addToTrends, addToTrendsOrRetry } from '../../../shared/aws/trends.ts';
import { stackMessageSchemas } from '../../../shared/pipeline/stack-messages.ts';
import { TREND_TABLES } from '../../../shared/store/athena/history.ts';
import { ATHENA_FOLDER, HISTORY_FOLDER } from '../../../shared/store/athena/layout.ts';
import { SAVED_QUERIES } from '../../../shared/store/athena/saved-queries.ts';
import { readJson, writeJson } from '../../../shared/store/packing.ts';
import { startAws } from '../../support/aws.ts';
import { startGlue } from '../../support/glue.ts';
import { savedAnswers, storeScheduledRuns } from '../../support/scheduled-runs.ts';

const [aws, glue, duckdb] = await Promise.all([startAws(), startGlue(), DuckDBInstance.create()]);
process.env.BOTSIGHT_DATABASE = 'botsight';
const Bucket = process.env.BOTSIGHT_BUCKET;
const bucket = s3Blobs(s3Client(), Bucket, '');
const { url, runs } = await storeScheduledRuns();
const connection = await duckdb.connect();
const folder = mkdtempSync(join(tmpdir(), 'botsight-athena-'));

afterAll(async () => {
  duckdb.closeSync();
  rmSync(folder, { recursive: true, force: true });
  glue.close();
  await aws.close();
});

const keysUnder = async (Prefix) =>
  ((await s3Client().send(new ListObjectsV2Command({ Bucket, Prefix }))).Contents ?? []).map(({ Key }) => Key);

async function select(sql) {
  const lowerCase = (row) => Object.entries(row).map(([name, value]) => [name.toLowerCase(), value]);
  const numbers = ([name, value]) => [name, typeof value === 'bigint' ? Number(value) : value];
  const rows = (await connection.runAndReadAll(sql)).getRowObjectsJS();
  return rows.map((row) => Object.fromEntries(lowerCase(row).map(numbers)));
}

for (const key of [...(await keysUnder(ATHENA_FOLDER)), ...(await keysUnder(HISTORY_FOLDER))]) {
  await fileBlobs(folder).put(key, await bucket.get(key));
}
const tables = glueTables(Bucket, 'botsight');
for (const { name, viewOriginalText, partitionKeys, storageDescriptor } of tables.toSorted(
  (a, b) => Number('viewOriginalText' in a) - Number('viewOriginalText' in b),
)) {
  const locations = partitionKeys?.length ? [...glue.partitions.get(name).values()] : [storageDescriptor.location];
  const sql = viewOriginalText
    ? JSON.parse(atob(viewOriginalText.split(' ')[3])).originalSql
    : `from read_parquet([${locations.map((location) => `'${location.replace(`s3://${Bucket}`, folder)}*'`)}])`;
  await connection.run(`create view ${name} as ${sql}`);
}

const HIVE_TYPES = {
  VARCHAR: 'string',
  'VARCHAR[]': 'array<string>',
  'MAP(VARCHAR, VARCHAR)': 'map<string,string>',
  INTEGER: 'int',
  DOUBLE: 'double',
  BOOLEAN: 'boolean',
  TIMESTAMP: 'timestamp',
};

test.each(tables)('$name declares the columns that its files have, within the limits of Glue', async (table) => {
  const declared = [...table.storageDescriptor.columns, ...(table.partitionKeys ?? [])];
  const found = await select(`describe ${table.name}`);
  expect(found.map((column) => [column.column_name.toLowerCase(), HIVE_TYPES[column.column_type]])).toEqual(
    declared.map(({ name, type }) => [name, type]),
  );
  expect(declared.filter(({ comment }) => !/^.{1,255}$/.test(comment))).toEqual([]);
  expect(await select(`from ${table.name} limit 1`)).toHaveLength(1);
});

test.each(SAVED_QUERIES)('$id: $question', async ({ id, sql }) => {
  const { only = () => true, rows } = savedAnswers(url)[id];
  expect((await select(sql)).filter(only)).toMatchObject(rows);
});

test("a link is joined to its own crawl's URLs, and an outside one is kept", async () => {
  const links = await select(`select source, target from links where crawl = 'shop-4' order by all`);
  expect(links.map(({ source, target }) => `${source} ${target}`.replaceAll(url, ''))).toEqual([
    '/ /a',
    '/ /b',
    '/ https://outside.invalid/',
    '/a /gone',
  ]);
});

test('an audit that could not run has no count', async () => {
  expect(await select(`select crawl, urls from crawl_findings where id = 'orphan' and crawl = 'shop-3'`)).toEqual([
    { crawl: 'shop-3', urls: null },
  ]);
});

test('docs/athena.md names each table, each column of the trends and each saved query', () => {
  const columns = TREND_TABLES.flatMap(({ columns }) => Object.keys(columns));
  const names = [...tables.map(({ name }) => name), ...columns, ...SAVED_QUERIES.map(({ id }) => id)];
  const page = readFileSync('docs/athena.md', 'utf8');
  expect(names.filter((name) => !page.includes(`\`${name}\``))).toEqual([]);
});

test('an inspection leaves nothing', async () => {
  const plan = await readJson(bucket, 'crawls/shop-1/data/plan.json');
  await writeJson(bucket, 'crawls/one-url/data/plan.json', { ...plan, id: 'one-url', mode: 'inspect' });
  await writeJson(bucket, 'crawls/one-url/summary.json', { ...runs[0].summary, id: 'one-url' });
  await addToTrends('one-url');
  expect((await keysUnder(HISTORY_FOLDER)).filter((key) => key.includes('one-url'))).toEqual([]);
});

test('a partition that Glue refuses is an error, though the call succeeds, and is tried again', async () => {
  glue.partitions.clear();
  glue.refused.add('shop-2');
  await expect(addToTrends('shop-4')).rejects.toThrow('Glue refused the crawl shop-2: Too many');
  const sent = [];
  const send = async (stage, [message]) => sent.push(stackMessageSchemas[stage].parse(message));
  await addToTrendsOrRetry('shop-4', { send });
  expect(sent).toEqual([{ type: 'trends', crawl: 'shop-4' }]);
  glue.refused.clear();
});

test('a new catalog learns of the kept crawls; an expired one loses its partitions and keeps its history', async () => {
  glue.partitions.clear();
  await addToTrends('shop-4');
  expect([...glue.partitions.get('pages').keys()]).toEqual(['shop-1', 'shop-2', 'shop-3', 'shop-4']);

  const expired = [...(await keysUnder('crawls/')), ...(await keysUnder(ATHENA_FOLDER))];
  await Promise.all(expired.filter((key) => key.includes('shop-1')).map((key) => bucket.delete(key)));
  await bucket.put('athena/tables/links/crawl=shop-4/9.parquet', 'a part of an earlier judging');
  await addToTrends('shop-4');
  for (const crawls of glue.partitions.values()) expect([...crawls.keys()]).toEqual(['shop-2', 'shop-3', 'shop-4']);
  expect(await keysUnder('athena/tables/links/crawl=shop-4/')).toEqual(['athena/tables/links/crawl=shop-4/0.parquet']);
  expect(await readJson(bucket, 'history/summaries/shop/shop-1.json')).toEqual(runs[0].summary);
  expect(await keysUnder('history/tables/crawls/')).toHaveLength(4);
});
