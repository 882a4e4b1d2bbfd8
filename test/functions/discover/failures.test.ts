// Each stage is broken in turn, on a simulated clock. Every crawl must end, with the cause, its counts and one digest.
import { expect, test } from 'vitest';
import { WorkError } from '../../../shared/model/errors.ts';
import { listCrawls, resumeCrawl, stopCrawl } from '../../../shared/pipeline/control.ts';
import { digestMessageOf, unjudgedMessageOf } from '../../../shared/report/digest.ts';
import { FILES, KEYS } from '../../../shared/store/layout.ts';
import { anchors, html, times } from '../../support/pages.ts';
import { simulation } from '../../support/simulation.ts';
import { serve } from '../../support/site.ts';

const ID = 'crawl-0';
const SITE = { '/': html('Home', anchors('/app')), '/app': html('App', '<script src="/app.js"></script>') };

/** `resumed` mends what is broken, and continues the crawl. */
async function crawlWith(breaks, { onRound = (_world) => {}, routes = SITE } = {}) {
  const site = await serve(routes);
  let isMended = false;
  const world = simulation({ breaks: (...call) => !isMended && breaks(...call), onRound });
  const crawl = await world.crawl({ seeds: [site.url] });
  return {
    ...crawl,
    world,
    digests: [...world.digests],
    minutes: (world.now() - Date.now()) / 60_000,
    async resumed() {
      isMended = true;
      await resumeCrawl(world.ports, ID);
      return world.runUntilDone(ID);
    },
  };
}

const onCall = (stage, key, outcome) => (caller, _name, subject) => caller === stage && key.test(subject) && outcome();
const resultOf = (stage) => new RegExp(`^data/${stage}/(?!.*claim)`);
const broken = () => new WorkError('It is broken.');
const dies = () => 'dies';

test('a stage that cannot work ends the crawl with its cause, and blames no page', async () => {
  const { summary, rows, digests, minutes, resumed } = await crawlWith(onCall('render', resultOf('render'), broken));
  expect(summary).toMatchObject({ complete: false, error: 'The render stage failed: It is broken.' });
  expect(rows.map(({ outcome }) => outcome)).toEqual(['fetched', 'skipped']);
  expect(digests).toMatchObject([{ ending: 'failed', error: summary.error, judged: true }]);
  expect(digestMessageOf(summary, 'stack').text).toMatch(/the crawl failed.*It is broken.*botsight resume/s);
  expect(minutes).toBeLessThan(3);
  const again = await resumed();
  expect([again.summary.complete, again.summary.error, again.progress.error]).toEqual([true, undefined, undefined]);
});

test('a crawl that has been given up keeps no other from its host', async () => {
  const { world, summary } = await crawlWith(onCall('render', resultOf('render'), broken));
  const endedAt = world.now();
  await world.crawl({ seeds: summary.seeds, render: 'never' }, 'next');
  expect(world.now() - endedAt).toBeLessThan(90_000);
});

test('a failure that passes is tried again at once, and costs nothing', async () => {
  let failures = 2;
  const { summary, minutes } = await crawlWith(onCall('fetch', resultOf('fetch'), () => failures-- > 0 && broken()));
  expect([summary.complete, failures < 0, minutes < 3]).toEqual([true, true, true]);
});

test('a worker that dies on every page ends the crawl, instead of failing each page in turn', async () => {
  const routes = { '/': html('Home', anchors(...times(14, (index) => `/${index}`))), '*': SITE['/app'] };
  const { summary, progress } = await crawlWith(onCall('render', resultOf('render'), dies), { routes });
  expect([summary.error, progress.failed < 14]).toEqual([expect.stringContaining('render worker died'), true]);
});

test.each([
  ['fetch', (progress) => progress.error],
  ['verify', (progress) => progress.judgingError],
])('a crawl whose messages %s never takes ends', async (stage, reasonOf) => {
  const { digests } = await crawlWith((caller) => caller === stage && 'dies');
  expect(digests.map(reasonOf)).toEqual([expect.stringContaining(`No ${stage} worker took its message`)]);
});

test.each([
  ['throws', broken, 'It is broken', 1],
  ['dies', dies, 'discover worker died', 6],
])('a first step that always %s ends its crawl, which is listed meanwhile', async (_, outcome, cause, within) => {
  const listed = new Set();
  const onRound = async ({ table }) => listed.add((await listCrawls(table))[0]?.id);
  const { digests, minutes, resumed } = await crawlWith(onCall('discover', /^data\/orders/, outcome), { onRound });
  expect([...listed]).toEqual([ID]);
  expect(digests).toMatchObject([{ begun: false, judged: false, error: expect.stringContaining(cause) }]);
  expect(minutes).toBeLessThan(within);
  expect((await resumed()).summary).toMatchObject({ complete: true, urls: { pages: 2 } });
});

test.each([
  ['throws', broken, 'It is broken'],
  ['dies', dies, 'discover worker died'],
])('a later step that always %s ends its crawl with a report', async (_, outcome, cause) => {
  const { summary, minutes, resumed } = await crawlWith(onCall('discover', /^data\/render/, outcome));
  expect(summary).toMatchObject({ complete: false, error: expect.stringContaining(cause), urls: { indexable: 1 } });
  expect(minutes).toBeLessThan(10);
  expect((await resumed()).summary.complete).toBe(true);
});

test('a crawl for which not even a manifest can be written ends with its counts, sooner if it is stopped', async () => {
  const breaks = onCall('discover', new RegExp(KEYS.unvisited), broken);
  const { digests, minutes, resumed } = await crawlWith(breaks);
  expect(digests.map((crawl) => unjudgedMessageOf(crawl, 'stack').text)).toEqual([
    expect.stringMatching(/It is broken.*3 fetched, 1 rendered.*botsight resume/s),
  ]);
  expect((await resumed()).summary.complete).toBe(true);
  const stopped = await crawlWith(breaks, { onRound: ({ table }) => stopCrawl(table, ID) });
  expect(stopped.minutes).toBeLessThan(minutes / 2);
});

test('a crawl whose frontier has been deleted ends', async () => {
  function onRound({ table }) {
    for (const id of table.items.keys()) if (id.startsWith('frontier#')) table.items.delete(id);
  }
  const { digests } = await crawlWith(() => false, { onRound });
  expect(digests).toMatchObject([{ error: expect.stringContaining('has been deleted') }]);
});

test('a verify that keeps failing gives a digest that says not judged, and why', async () => {
  const { digests, minutes } = await crawlWith(onCall('verify', new RegExp(FILES.report), broken));
  expect(digests.map((crawl) => unjudgedMessageOf(crawl, 'stack').text)).toEqual([
    expect.stringMatching(/not judged.*It is broken.*3 fetched.*botsight report/s),
  ]);
  expect(minutes).toBeLessThan(3);
});

test('a digest that cannot be sent keeps the verdict, is shown as due, and goes out later', async () => {
  let failures = 3;
  const { digests, progress } = await crawlWith((_, name) => name === 'notify' && failures-- > 0 && broken());
  expect(digests).toMatchObject([{ judged: true, digestError: expect.stringContaining('It is broken') }]);
  expect(progress.digestError).toBeUndefined();
});
