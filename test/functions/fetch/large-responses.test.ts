import { setImmediate } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { expect, test, vi } from 'vitest';
import { bodyReservation } from '../../../functions/fetch/body-budget.ts';
import { LegBudget } from '../../../functions/fetch/leg-budget.ts';
import { MAX_BATCH_BYTES, sizeOfRecord, sizeOfRender } from '../../../shared/model/record-size.ts';
import { ALIKE_IN_A_ROW, Placeholders } from '../../../shared/net/placeholders.ts';
import { openStoredCrawl, readBatches } from '../../../shared/store/stored-crawl.ts';
import { simulation } from '../../support/simulation.ts';
import { serve } from '../../support/site.ts';

// A batch of the real size takes seconds to fill.
vi.mock('../../../shared/model/record-size.ts', async (original) => ({
  ...(await original()),
  MAX_BATCH_BYTES: 600_000,
}));

const MIB = 1024 * 1024;

test('large bodies get room in turn, and one that gives up its place holds nobody up', async () => {
  const [first, second, third, fourth] = [1, 2, 3, 4].map(bodyReservation);
  const served = [];
  const ask = (reservation, name, mebibytes) => reservation.reserve(mebibytes * MIB).then(() => served.push(name));
  await ask(first, 'first', 100);
  void ask(second, 'second', 64);
  const [thirdServed, fourthServed] = [ask(third, 'third', 15), ask(fourth, 'fourth', 64)];
  await Promise.resolve();
  expect(served).toEqual(['first']);
  second[Symbol.dispose]();
  await thirdServed;
  expect(served).toEqual(['first', 'third']);
  first[Symbol.dispose]();
  await fourthServed;
  for (const reservation of [third, fourth]) reservation[Symbol.dispose]();
});

test('downloads that wait for room arrive whole, however they are sent, and are requested once', async () => {
  const body = Buffer.alloc(3 * MIB, 'pdf');
  const headers = { 'content-type': 'application/pdf' };
  const routes = {
    '/chunked': { headers, body },
    '/sized': { headers: { ...headers, 'content-length': body.length }, body },
    '/closing': { headers: { ...headers, connection: 'close' }, body },
    '/gzip': { headers: { ...headers, 'content-encoding': 'gzip' }, body: gzipSync(body) },
  };
  const site = await serve(routes);
  const seeds = Object.keys(routes).map((path) => site.url + path);
  const { rows } = await simulation().crawl({ seeds, rate: 0 }, 'pdfs');
  expect(rows.map(({ bytes }) => bytes)).toEqual(seeds.map(() => body.length));
  expect(site.paths()).toEqual([...new Set(site.paths())]);
});

test.each([
  [1000, true],
  [3 * MIB, false],
])('a run of equal bodies of %i bytes is held in doubt: %s', (bytes, isSuspect) => {
  const placeholders = new Placeholders({});
  const answer = { outcome: 'fetched', status: 200, body: Buffer.alloc(bytes) };
  for (let index = 0; index < ALIKE_IN_A_ROW; index++) placeholders.note('/a.pdf', 'page', answer as never);
  expect(placeholders.isSuspect('/a.pdf')).toBe(isSuspect);
});

test.each([
  ['large', MAX_BATCH_BYTES / 2, false],
  ['small', 1000, true],
])('a leg requests sitemaps together only if they prove small: %s', async (host, bytes, areTogether) => {
  using budget = new LegBudget(`sitemaps-${host}`);
  let [open, mostOpen] = [0, 0];
  async function visit() {
    mostOpen = Math.max(mostOpen, ++open);
    await setImmediate();
    open--;
    budget.keep({ role: 'sitemap', outcome: 'fetched', bytes, sitemap: { entries: [] } } as never);
  }
  await Promise.all(Array.from({ length: 10 }, () => budget.inTurn('sitemap', visit)));
  expect(mostOpen > 1).toBe(areTogether);
  expect(budget.isFull).toBe(!areTogether);
});

const SCRIPTED_LINKS = Array.from({ length: 600 }, (_, index) => `<i data-link=//other.test/${index}></a>`).join('');

test.each([
  ['responses', `<!--${' '.repeat(MAX_BATCH_BYTES / 6)}-->`, sizeOfRecord],
  ['renders', `<script src=/app.js></script>${SCRIPTED_LINKS}`, ({ render }) => sizeOfRender(render)],
])('the %s of a batch stay near their size in bytes, and every page is still crawled', async (_, page, sizeOf) => {
  const site = await serve({ '*': page });
  const seeds = Array.from({ length: 12 }, (_, index) => `${site.url}/${index}`);
  const world = simulation();
  await world.crawl({ seeds, rate: 0, concurrency: 16 }, 'heavy');
  const batches = await Array.fromAsync(readBatches(await openStoredCrawl(world.ports.blobs('heavy'), 'heavy')));
  const pages = batches.map(({ records }) => records.filter(({ role }) => role === 'page'));
  expect(pages.flat()).toHaveLength(seeds.length);
  const sizes = pages.map((records) => records.reduce((sum, record) => sum + sizeOf(record), 0));
  expect(Math.max(...sizes)).toBeGreaterThan(MAX_BATCH_BYTES / 2);
  expect(Math.max(...sizes)).toBeLessThan(1.8 * MAX_BATCH_BYTES);
});

test.each([
  ['small pages', 1000, {}, 32],
  ['large pages', MAX_BATCH_BYTES / 4, {}, 2],
  ['large files', MAX_BATCH_BYTES / 4, undefined, 2],
])('a new host gets eight visits at once, and later as many as its %s allow', async (host, bytes, raw, later) => {
  async function startedAtOnce() {
    using budget = new LegBudget(host);
    const answered = Promise.withResolvers<void>();
    let started = 0;
    async function visit() {
      started++;
      await answered.promise;
      budget.keep({ role: 'page', outcome: 'fetched', bytes, raw } as never);
    }
    const visits = Array.from({ length: 32 }, () => budget.inTurn('page', visit));
    const atOnce = await setImmediate().then(() => started);
    answered.resolve();
    await Promise.all(visits);
    return atOnce;
  }
  expect([await startedAtOnce(), await startedAtOnce()]).toEqual([8, later]);
});

test('the legs of one process divide the first visits among them, and each gets at least one', async () => {
  using budgets = new DisposableStack();
  const answered = Promise.withResolvers<void>();
  const started = Array.from({ length: 10 }, () => 0);
  const visits = started.flatMap((_, leg) => {
    const budget = budgets.use(new LegBudget(`host-${leg}`));
    function visit() {
      started[leg]++;
      return answered.promise;
    }
    return Array.from({ length: 8 }, () => budget.inTurn('page', visit));
  });
  await setImmediate();
  expect(started).toEqual([8, 4, 2, 2, 1, 1, 1, 1, 1, 1]);
  answered.resolve();
  await Promise.all(visits);
});
