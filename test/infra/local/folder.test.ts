import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync, truncateSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { openJudgedCrawl, rebuildResults } from '../../../infra/app/results/folder.ts';
import { localBackend } from '../../../infra/local/backend.ts';
import { UsageError } from '../../../shared/model/errors.ts';
import { copyOf, serveFixtureSite } from '../../support/format-1.ts';

const NOBODY = 65_534;

/** Root may write anywhere, so it does the work as another user. */
async function withoutRightToWrite(folder, work) {
  execFileSync('chmod', ['-R', 'a=rX', dirname(folder)]);
  const isRoot = process.geteuid() === 0;
  if (isRoot) process.seteuid(NOBODY);
  try {
    return await work();
  } finally {
    if (isRoot) process.seteuid(0);
    execFileSync('chmod', ['-R', 'u+w', dirname(folder)]);
  }
}

test.each([
  ['finished', 'done'],
  ['interrupted', 'crawling'],
])('status works on a read-only folder: %s', async (name, phase) => {
  const folder = copyOf(name);
  const crawls = await withoutRightToWrite(folder, () => localBackend.status(folder));
  expect(crawls).toMatchObject([{ phase, running: false }]);
});

test.each([
  ['data/fetch/000004.zst', rebuildResults, 'crawl afresh'],
  ['data/render/000004-1.zst', rebuildResults, 'crawl afresh'],
  ['data/unvisited.jsonl.gz', rebuildResults, 'crawl afresh'],
  ['data/manifest.json', rebuildResults, 'crawl afresh'],
  ['data/plan.json', rebuildResults, 'crawl afresh'],
  ['data/table.sqlite', (folder) => localBackend.status(folder), 'crawl afresh'],
  ['findings.jsonl', async (folder) => Array.fromAsync((await openJudgedCrawl(folder)).findings()), 'botsight report'],
])('a cut %s is named, with the remedy', async (key, use, remedy) => {
  const folder = copyOf('finished');
  await rebuildResults(folder);
  const path = join(folder, key);
  for (const size of [statSync(path).size >> 1, ...(key.startsWith('data/') ? [0] : [])]) {
    truncateSync(path, size);
    const error = await use(folder).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(UsageError);
    expect(error.message).toMatch(new RegExp(`^${path} .*${remedy}`));
  }
});

test("a resumed crawl is in today's format, and its cache goes when it ends", async () => {
  const folder = copyOf('interrupted');
  await serveFixtureSite();
  expect(readdirSync(join(folder, 'data/cache'))).not.toEqual([]);
  await localBackend.resume(folder, { credentials: {} }, {});
  expect(existsSync(join(folder, 'data/cache'))).toBe(false);
  expect(JSON.parse(readFileSync(join(folder, 'data/plan.json'), 'utf8')).formatVersion).toBeGreaterThan(1);
});
