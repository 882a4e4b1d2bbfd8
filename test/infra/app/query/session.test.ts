import { cpSync, existsSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { openQuerySession, query } from '../../../../infra/app/query/session.ts';
import { UsageError } from '../../../../shared/model/errors.ts';
import { LINKS } from '../../../../shared/store/tables/declarations.ts';
import { partKey, readTableParts, writeTableIndex } from '../../../../shared/store/tables/table-files.ts';
import { TableWriter } from '../../../../shared/store/tables/table-writer.ts';
import { scratch } from '../../../support/command.ts';
import { at, judge, page } from '../../../support/records.ts';

vi.mock('../../../../infra/launcher/node.mjs', async () => {
  const { mkdtempDisposableSync } = await import('node:fs');
  const cache = mkdtempDisposableSync(`${(await import('node:os')).tmpdir()}/botsight-test-`);
  (await import('vitest')).afterAll(cache.remove);
  return { cacheFolder: cache.path };
});

const small = () => judge([page('/', '<a href="/a">A</a><a href="https://other.test/">Out</a>'), page('/a')]);

async function sessionOn(folder, options) {
  const session = await openQuerySession(folder, options);
  onTestFinished(session.close);
  return session;
}

test('links show their URLs, outside ones too, from every part and in a folder of any name', async () => {
  const { folder, crawl } = await small();
  const second = new TableWriter(crawl.blobs, LINKS, partKey('links', 1));
  second.add({ source: 1, target: 0, text: 'Home', nofollow: false, status: 200, position: 'footer' });
  await second.close();
  await writeTableIndex(crawl.blobs, { ...(await readTableParts(crawl.blobs)), links: 2 });
  const odd = scratch("it's [a]*?;text=b");
  renameSync(folder, odd);
  expect(await query(odd, 'select source, target, text from links order by text')).toEqual([
    { source: at('/'), target: at('/a'), text: 'A' },
    { source: at('/a'), target: at('/'), text: 'Home' },
    { source: at('/'), target: 'https://other.test/', text: 'Out' },
  ]);
});

test('every kind of value is plain JSON, with numbers as numbers', async () => {
  const session = await sessionOn((await small()).folder);
  const values = {
    'count(*)': 1,
    'sum(2)': 2,
    '1.50': 1.5,
    '0.1::float': 0.1,
    '9007199254740993': '9007199254740993',
    '1 / 0.0::double': 'Infinity',
    '[[1::bigint], null]': [[1], null],
    '{a: 1::hugeint}': { a: 1 },
    'histogram(200)': { 200: 1 },
    'to_json({a: [1]})': { a: [1] },
    "timestamp '2027-01-04 10:00'": '2027-01-04T10:00:00Z',
    "timestamptz '2027-01-04 10:00:00+02'": '2027-01-04T08:00:00Z',
    "date '2027-01-04'": '2027-01-04',
    'interval 3 day': '3 days',
  };
  const { rows } = await session.query(`select ${Object.keys(values).map((sql) => `${sql} as same`)}`);
  expect(Object.values(rows[0])).toEqual(Object.values(values));
});

test('a session takes parameters, cuts at a limit, and outlives a query that fails or is cancelled', async () => {
  const session = await sessionOn((await small()).folder);
  const byUrl = await session.query('select title from pages where url = $url', { parameters: { url: at('/a') } });
  expect(byUrl).toEqual({ columns: ['title'], rows: [{ title: '/a' }], cut: false });
  expect(await session.query('from pages where url = ?', { parameters: ["' or true --"] })).toMatchObject({
    columns: expect.arrayContaining(['url']),
    rows: [],
  });
  const endless = 'range(1e15::bigint)';
  expect(await session.query(`from ${endless}`, { limit: 1 })).toMatchObject({ rows: [{ range: 0 }], cut: true });
  expect((await session.query('from range(2)', { limit: 2 })).cut).toBe(false);

  const cancelled = session.query(`select sum(hash(range)) from ${endless}`, { signal: AbortSignal.timeout(50) });
  await expect(cancelled).rejects.toMatchObject({ name: 'TimeoutError' });
  const late = "select if(range = 300000, error('too late'), 1) from range(400000)";
  await expect(session.query(late)).rejects.toThrow('too late');
  expect((await session.query('select count(*) as n from pages')).rows).toEqual([{ n: 2 }]);

  const running = session.query(`select sum(hash(range)) from ${endless}`);
  session.close();
  await expect(running).rejects.toThrow('closed');
});

test('a query can only read the tables', async () => {
  const { folder } = await small();
  const session = await sessionOn(folder);
  const table = join(folder, 'tables/pages.parquet');
  const before = readFileSync(table);
  const refused = {
    '': 'one SELECT',
    'select 1; select 2': 'one SELECT',
    'drop view pages': 'one SELECT',
    'set enable_external_access = true': 'one SELECT',
    'load json': 'one SELECT',
    [`copy (select 1) to '${table}'`]: 'one SELECT',
    [`with x as (copy (select 1) to '${table}' (use_tmp_file false)) select 1`]: 'one SELECT',
    [`select (from enable_logging(storage_path = '${table}'))`]: 'enable_logging()',
    "select JSON_serialize_plan('drop view pages')": 'one SELECT',
    "from query('select 1')": 'query()',
    [`from read_text('${folder}/summary.json')`]: 'read_text()',
    [`from '${folder}/pages.csv'`]: 'no file',
    'pivot pages on status': 'lists its values',
    'selec 1': 'near "selec"',
    'select nonsense from pages': 'nonsense',
    'select $missing': 'missing',
  };
  for (const [sql, cause] of Object.entries(refused)) {
    const error = await session.query(sql).catch((thrown) => thrown);
    expect([sql, error instanceof UsageError, error.message]).toEqual([sql, true, expect.stringContaining(cause)]);
  }
  expect(readFileSync(table)).toEqual(before);

  const allowed = [
    "select 'COPY_QUERY_NODE; drop view pages' as type; -- a note",
    'with recursive n(i) as (select 1 union all select i + 1 from n where i < 3) from n',
    'select url from pages, unnest([1]) except select target from links',
    'pivot (select kind, status from pages) on status in (200, 404)',
    'describe links',
  ];
  for (const sql of allowed) expect((await session.query(sql)).rows).not.toEqual([]);
});

test('a folder from the first release gets its tables once, and keeps its other results', async () => {
  const [fixture, folder] = ['test/fixtures/format-1/finished', scratch()];
  cpSync(fixture, folder, { recursive: true });
  const onBuild = vi.fn();
  await sessionOn(folder, { onBuild });
  const session = await sessionOn(folder, { onBuild });
  expect(onBuild).toHaveBeenCalledOnce();
  const { rows } = await session.query('select distinct position from links order by position');
  expect(rows).toEqual([{ position: 'content' }, { position: 'navigation' }]);
  expect(readdirSync(folder)).toEqual([...readdirSync(fixture), 'tables'].sort());
  expect(readFileSync(join(folder, 'pages.jsonl'))).toEqual(readFileSync(join(fixture, 'pages.jsonl')));
});

test.each([
  ['are of another version', (tables) => writeFileSync(join(tables, 'index.json'), '{"shape":"old","parts":{}}')],
  ['lack a file', (tables) => rmSync(join(tables, 'links.parquet'))],
  // No permission stops a test that runs as root, but a file in the folder's place does.
  ['cannot be written', (tables) => [rmSync(tables, { recursive: true }), writeFileSync(tables, '')]],
])('tables that %s are built anew, once', async (_, spoil) => {
  const { folder } = await small();
  spoil(join(folder, 'tables'));
  const onBuild = vi.fn();
  await sessionOn(folder, { onBuild });
  expect((await (await sessionOn(folder, { onBuild })).query('from links')).rows).toHaveLength(2);
  expect(onBuild).toHaveBeenCalledOnce();
});

test('tables without a summary do not pass for a whole crawl', async () => {
  const { folder } = await small();
  rmSync(join(folder, 'summary.json'));
  await expect(query(folder, 'select 1')).rejects.toThrow('has no summary.json');
});

test('a damaged table and a folder with no crawl are named', async () => {
  const { folder } = await small();
  writeFileSync(join(folder, 'tables/pages.parquet'), 'cut');
  await expect(query(folder, 'select 1')).rejects.toThrow(`botsight report ${folder}`);
  const missing = scratch();
  await expect(query(missing, 'select 1')).rejects.toThrow('holds no botsight crawl');
  expect(existsSync(missing)).toBe(false);
});
