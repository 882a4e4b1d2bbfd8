// `--render sample`: in Chromium, and then on the simulated stack, whose renderer turns `<i data-link` into a link.
import { expect, test } from 'vitest';
import { crawl } from '../../infra/app/crawl.ts';
import { crawlConfigSchema } from '../../shared/model/config.ts';
import { resumeCrawl, startCrawl, stopCrawl } from '../../shared/pipeline/control.ts';
import { createPlan } from '../../shared/pipeline/create-plan.ts';
import { readState } from '../../shared/pipeline/state.ts';
import { junitReport } from '../../shared/report/junit.ts';
import { readJson } from '../../shared/store/packing.ts';
import { readOutput, scratch } from '../support/command.ts';
import { anchors, file, html, times } from '../support/pages.ts';
import { simulation } from '../support/simulation.ts';
import { serve } from '../support/site.ts';

const script = (code) => `<script>${code}</script>`;
const addToHead = (tag) => `document.head.insertAdjacentHTML('beforeend', '${tag}')`;

test('a page with a script of its own, and a template that scripts change, are rendered, and a recrawl reuses what it can', async () => {
  const [posts, items, shared] = [
    times(50, (n) => `/post/${n}`),
    ...['item', 'shared'].map((kind) => times(4, (n) => `/${kind}/${n}`)),
  ];
  const own = { '/post/7': addToHead('<meta name=robots content=noindex>'), '/post/19': 'null.price' };
  const post = (path, n) =>
    html(path, `<img src="/${n}.png" alt="">${script(`post = { id: ${n + 1}, path: "${path}" }; ${own[path] ?? ''}`)}`);
  const site = await serve({
    '/': html('Home', anchors(...posts, ...items, ...shared)),
    ...Object.fromEntries(posts.map((path, n) => [path, post(path, n)])),
    ...Object.fromEntries(items.map((path) => [path, html(path, '<script src="/item.js"></script>')])),
    ...Object.fromEntries(
      shared.map((path) => [path, html(path, script(addToHead('<meta property=og:type content=x>')))]),
    ),
    '/item.js': file(
      'text/javascript',
      "fetch('/api' + location.pathname).then((r) => r.text()).then((t) => t && (document.title = t))",
    ),
    '*': ({ url }) =>
      url.startsWith('/api')
        ? file('text/plain', '')
        : url.endsWith('.png')
          ? file('image/png', 'png')
          : { status: 404 },
    '/31.png': { status: 404 },
  });
  const run = async (previous) => {
    const extract = { type: { css: '[property="og:type"]', attribute: 'content' } };
    const { out } = await crawl({ seeds: site.url, out: scratch(), render: 'sample', extract, previous });
    return readOutput(out, site);
  };

  const first = await run(undefined);
  expect(first.row('/post/7')).toMatchObject({ rendered: true, indexable: false });
  expect(first.row('/post/19').findings).toContain('script-error');
  expect(first.row('/post/31').findings).toContain('broken-resource');
  // Each item asks for its own data, and only a rule reads what the other script adds.
  expect(first.pathsOf(({ rendered }) => rendered)).toEqual(expect.arrayContaining([...items, ...shared]));
  const left = first.pathsOf(({ notSampled }) => notSampled);
  expect(left.length).toBeGreaterThan(40);
  expect(posts.filter((path) => first.row(path).rendered === left.includes(path))).toEqual([]);
  expect(first.summary).toMatchObject({
    complete: true,
    urls: { notSampled: left.length },
    limits: [expect.stringContaining(`left ${left.length} pages unrendered`)],
  });
  expect(junitReport(first.summary, new Map(), 'error')).toContain('name="script-changes-canonical"><skipped/>');

  site.routes['/api/item/1'] = file('text/plain', 'New title');
  site.routes['/item/2'] += ' ';
  site.routes['/api/item/3'] = file('text/plain', '', { 'access-control-allow-origin': '*' });
  for (const [path, cookie] of Object.entries({ '/shared/0': 'session=1; HttpOnly', '/shared/1': 'variant=b' }))
    site.routes[path] = file('text/html; charset=utf-8', site.routes[path], { 'set-cookie': cookie });
  const second = await run(first.out);
  expect(items.map((path) => second.row(path).renderReused)).toEqual([true, undefined, undefined, undefined]);
  expect(shared.map((path) => second.row(path).renderReused)).toEqual([true, undefined, true, true]);
  expect(second.row('/post/7')).toMatchObject({ renderReused: true, indexable: false });
  expect(second.row('/shared/0')).toMatchObject({ renderReused: true, custom: { type: 'x' } });
  expect(JSON.parse(second.read('diff.json'))).toMatchObject({
    added: [],
    removed: [],
    changed: [{ url: `${site.url}/item/1`, field: 'title', to: 'New title' }],
  });
});

/** One template. `changes` says on which pages the script adds a link. The home page lists `first`, and its last leads to `later`. */
async function blog({ first = 12, later = 0, changes = (_n, _userAgent) => false }) {
  const paths = times(first + later, (n) => `/post/${n}`);
  const post =
    (path, n) =>
    ({ headers }) => {
      const alternate = `<link rel="alternate" hreflang="en" href="${path}">`;
      const tag = changes(n, headers['user-agent']) ? 'i' : 'b';
      const next = n === first - 1 ? anchors(...paths.slice(first)) : '';
      return html(path, `<script src="/app.js"></script>${next}<${tag} data-link="/extra/${n}">more</a>`, alternate);
    };
  const site = await serve({
    '/': html('Home', anchors(...paths.slice(0, first))),
    '/app.js': file('text/javascript', ''),
    ...Object.fromEntries(paths.map((path, n) => [path, post(path, n)])),
    '*': ({ url }) => (url.startsWith('/extra') ? html(url) : { status: 404 }),
  });
  return { ...site, seeds: [`${site.url}/`] };
}

const notSampledIn = ({ rows }) => rows.filter(({ notSampled }) => notSampled).length;
/** The later pages all change, and of the first only one, which no sample takes. */
const CHANGES_LATE = { first: 8, later: 70, changes: (n) => n === 0 || n >= 8 };

test('when a late sample changes, the earlier pages are rendered too, whatever becomes of the messages', async () => {
  const { seeds } = await blog(CHANGES_LATE);
  const full = await simulation().crawl({ seeds });
  for (const [seed, faultRate] of [0, 0.04, 0.08].entries()) {
    const sampled = await simulation({ seed, faultRate }).crawl({ seeds, render: 'sample' });
    expect(sampled.rows, `seed ${seed}`).toEqual(full.rows);
    expect(sampled.summary).toMatchObject({ complete: true, limits: [] });
    if (faultRate === 0) expect(sampled.records.filter(({ supersedes }) => supersedes).length).toBeGreaterThan(0);
  }
});

test('a crawl that stops before it has gone back to those pages does not judge them, and its resume does', async () => {
  const site = await blog(CHANGES_LATE);
  let isFirstRun = true;
  const world = simulation({
    async onRound({ table }) {
      const isRevisited = site.requestsFor('/post/0').length > 1;
      const { state } = (await readState(table, 'crawl-0')) ?? {};
      if (isFirstRun && !isRevisited && state?.inFlight.length && state.counts.pages > 20)
        await stopCrawl(table, 'crawl-0');
    },
  });
  const stopped = await world.crawl({ seeds: site.seeds, render: 'sample' });
  expect(stopped.summary.complete).toBe(false);
  expect(stopped.rows.find(({ url }) => url.endsWith('/post/0'))).toMatchObject({ outcome: 'skipped' });

  isFirstRun = false;
  await resumeCrawl(world.ports, 'crawl-0');
  const resumed = await world.runUntilDone('crawl-0');
  expect(resumed.summary).toMatchObject({ complete: true, urls: { rendered: 78 } });
});

test('with --parity both devices are sampled together, and a change on either counts', async () => {
  const options = { render: 'sample', parity: true };
  const same = await simulation().crawl({ ...options, seeds: (await blog({})).seeds });
  expect(notSampledIn(same)).toBe(9);
  expect(same.records.filter(({ render, counterpart }) => counterpart && !render !== !counterpart.render)).toEqual([]);
  expect(same.summary.findings.filter(({ id }) => /mobile|parity/.test(id))).toEqual([]);

  const { seeds } = await blog({ changes: (_, userAgent) => !userAgent.includes('Mobile') });
  const { summary } = await simulation().crawl({ ...options, seeds });
  expect(summary.findings.find(({ id }) => id === 'mobile-missing-links')).toMatchObject({ urls: 12 });
});

/** A blog whose first post alone is changed by scripts, which no sample takes. */
const missedBySample = () => blog({ changes: (n) => n === 0 });

async function compare(world, { seeds }, { render, previous }) {
  const config = crawlConfigSchema.parse({ seeds, render });
  await startCrawl(world.ports, createPlan('later', { config, previous, needsCredentials: false }));
  return { ...(await world.runUntilDone('later')), diff: await readJson(world.ports.blobs('later'), 'diff.json') };
}

function addNoindex({ routes }) {
  const post = routes['/post/0'];
  routes['/post/0'] = (request) => file('text/html', post(request), { 'x-robots-tag': 'noindex' });
}

test('a sampled recrawl renders the pages that scripts changed before', async () => {
  const [world, site] = [simulation(), await missedBySample()];
  await world.crawl({ seeds: site.seeds }, 'full');
  const { diff, rows } = await compare(world, site, { render: 'sample', previous: 'full' });
  expect(rows.find(({ url }) => url.endsWith('/post/0')).rendered).toBe(true);
  expect(diff).toMatchObject({ changed: [], removed: [], fixedFindings: [], newFindings: [], notRechecked: [] });
});

test('a page that the earlier sample left out can still fail a gate', async () => {
  const [world, site] = [simulation(), await missedBySample()];
  expect(notSampledIn(await world.crawl({ seeds: site.seeds, render: 'sample' }, 'sampled'))).toBe(9);
  addNoindex(site);
  const { diff, summary } = await compare(world, site, { render: 'auto', previous: 'sampled' });
  expect(diff.newFindings).toContainEqual({ id: 'no-longer-indexable', url: `${site.url}/post/0` });
  expect(summary.findings.find(({ id }) => id === 'no-longer-indexable').examples).toMatchObject([
    { evidence: expect.stringContaining('may not be new') },
  ]);
});

test('on another host, a page that the later sample leaves out loses nothing by that, but can fail a gate', async () => {
  for (const isLost of [false, true]) {
    const [world, live, preview] = [simulation(), await missedBySample(), await missedBySample()];
    await world.crawl({ seeds: live.seeds }, 'full');
    if (isLost) addNoindex(preview);
    const later = await compare(world, preview, { render: 'sample', previous: 'full' });
    expect(notSampledIn(later)).toBe(9);
    expect(later.diff).toMatchObject({ removed: [], fixedFindings: [] });
    expect(later.diff.notRechecked.map(({ id }) => id)).toContain('links-need-javascript');
    expect(later.diff.newFindings.map(({ id }) => id)).toEqual(isLost ? ['no-longer-indexable'] : []);
  }
});
