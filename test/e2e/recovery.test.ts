import { mkdirSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { botsight, readOutput, scratch, start } from '../support/command.ts';
import { hub } from '../support/pages.ts';
import { serve } from '../support/site.ts';

const PAGES = 600;

/** A crawl that is held up in its second batch of pages until `release` is called. */
async function heldCrawl() {
  const pages = hub(PAGES);
  const { promise: released, resolve: release } = Promise.withResolvers();
  const site = await serve({ ...pages, '/page/400': () => released.then(() => pages['/page/400']) });
  const out = scratch();
  const running = start(['crawl', site.url, '--out', out, '--concurrency', '1']);
  await vi.waitUntil(() => site.requestsFor('/page/400').length > 0, { timeout: 30_000 });
  return { site, out, release, ...running };
}

async function expectResumesWhole({ site, out, release }) {
  release();
  expect((await botsight(['resume', out])).code).toBe(0);
  const { rows, fetched, summary } = readOutput(out, site);
  expect([rows.length, fetched.length, summary.complete]).toEqual([PAGES + 1, PAGES + 1, true]);
}

const statusOf = async (out) => JSON.parse((await botsight(['status', out, '--json'])).stdout)[0];

test('Ctrl-C leaves a report that says it is partial, and a crawl that resumes without repeating itself', async () => {
  const crawl = await heldCrawl();
  crawl.child.kill('SIGINT');
  expect(await crawl.done).toMatchObject({ code: 3, stderr: expect.stringContaining(`botsight resume ${crawl.out}`) });
  const { rows, summary } = readOutput(crawl.out, crawl.site);
  expect([rows.length, summary.complete]).toEqual([PAGES + 1, false]);
  await expectResumesWhole(crawl);
  expect(crawl.site.requests).toHaveLength(PAGES + 4);
});

test('status watches a crawl from another process, a second process cannot take its folder, and stop ends it', async () => {
  const crawl = await heldCrawl();
  expect(await statusOf(crawl.out)).toMatchObject({ phase: 'crawling', running: true, fetched: 251, queued: 350 });
  expect(await botsight(['resume', crawl.out])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('already working'),
  });
  await botsight(['stop', crawl.out]);
  expect((await crawl.done).code).toBe(0);
  expect(await statusOf(crawl.out)).toMatchObject({ phase: 'done', ending: 'stopped', running: false });
});

test('a kill costs only the batch in flight, and leaves no stray file', async () => {
  const crawl = await heldCrawl();
  crawl.child.kill('SIGKILL');
  await crawl.done;
  expect((await botsight(['status', crawl.out])).stdout).toContain('interrupted');
  await expectResumesWhole(crawl);
  expect(crawl.site.requestsFor('/page/249')).toHaveLength(1);
  expect(readdirSync(join(crawl.out, 'data/drafts'))).toEqual([]);
});

test.each([
  ['a batch', (out) => join(out, 'data/fetch/000005.zst')],
  ['the report', (out) => join(out, 'report.html')],
])('a write that fails for %s ends the run with its cause, and loses nothing', async (_, pathIn) => {
  const crawl = await heldCrawl();
  // A file cannot replace a folder, so the write fails at its very end.
  mkdirSync(pathIn(crawl.out));
  writeFileSync(join(pathIn(crawl.out), 'obstacle'), '');
  crawl.release();
  expect(await crawl.done).toMatchObject({ code: 3, stderr: expect.stringMatching(/EISDIR.*botsight resume/s) });
  expect((await botsight(['status', crawl.out])).stdout).toMatch(/ failed .*EISDIR/s);
  rmSync(pathIn(crawl.out), { recursive: true });
  await expectResumesWhole(crawl);
});
