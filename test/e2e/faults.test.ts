// FAULT_RUNS=500 npm test -- faults
import { expect, test } from 'vitest';
import { readProgress } from '../../shared/pipeline/control.ts';
import { anchors, file, html, redirectTo, sitemapOf, times } from '../support/pages.ts';
import { simulation } from '../support/simulation.ts';
import { serve } from '../support/site.ts';

const RUNS = Number(process.env.FAULT_RUNS ?? 20);

const leaves = times(60, (index) => `/leaf/${index}`);

const TROUBLES = {
  outage: { status: 502 },
  maintenance: { status: 503, headers: { 'retry-after': '0' } },
  block: { status: 403 },
  challenge: { status: 202, headers: { 'x-amzn-waf-action': 'challenge' } },
};

/** While `site.trouble` is set, it is the answer to every request. */
function variedSite() {
  const routes = {
    '/robots.txt': file('text/plain', 'User-agent: *\nDisallow: /private'),
    '/sitemap.xml': (_, __, { url }) => sitemapOf(`${url}/`, `${url}/listed`),
    '/': html(
      'Home',
      `${anchors(...leaves, '/old', '/private', '/app', '/broken')}<a rel="nofollow" href="/ad">ad</a><img src="/logo.png" alt="">`,
    ),
    '/old': redirectTo('/chain/1'),
    '/chain/1': html('One', anchors('/chain/2')),
    '/chain/2': html('Two', anchors('/')),
    '/app': html('App', '<script src="/app.js"></script><i data-link="/from-script">more</a>'),
    '/app.js': file('text/javascript', ''),
    '/logo.png': file('image/png', 'png'),
    '/broken': { status: 500 },
    '*': ({ url }) => html(url, anchors('/', '/leaf/0')),
  };
  return serve({
    '*'(request, response, site) {
      const route = site.trouble ?? routes[request.url] ?? routes['*'];
      return typeof route === 'function' ? route(request, response, site) : route;
    },
  });
}

/** Puts the site in trouble at a point that the seed picks, once a page has answered, until the crawl has noticed. */
function troubleFor(seed, site, met) {
  const [kind, answer] = Object.entries(TROUBLES)[seed % 6] ?? [];
  let roundsLeft = (seed * 7) % 9;
  return async ({ table }) => {
    const progress = await readProgress(table, `crawl-${seed}`);
    if (progress?.fetched && roundsLeft-- === 0) site.trouble = answer;
    if (!site.trouble || !(progress.troubledHosts.length > 0 || progress.phase !== 'crawling')) return;
    site.trouble = undefined;
    if (progress.troubledHosts.length > 0) met.add(kind);
  };
}

const verdicts = ({ rows }) =>
  rows.map(({ url, outcome, status, depth, rendered }) => `${url} ${outcome} ${status} ${depth} ${rendered}`).sort();

test('no fault loses a URL, counts one twice or keeps the crawl from ending', {
  timeout: 60_000 + RUNS * 2000,
}, async () => {
  const site = await variedSite();
  const options = { seeds: [`${site.url}/`] };
  const calm = await simulation().crawl(options);
  expect(calm.rows).toHaveLength(leaves.length + 12);
  expect(verdicts(calm)).toContain(`${site.url}/from-script fetched 200 2 false`);

  const met = new Set();
  for (let seed = 1; seed <= RUNS; seed++) {
    const world = simulation({ seed, faultRate: 0.02 + (seed % 5) * 0.02, onRound: troubleFor(seed, site, met) });
    const run = await world.crawl(options);
    const pages = run.records.filter(({ role }) => role === 'page').map(({ url }) => url);
    expect(verdicts(run), `seed ${seed}`).toEqual(verdicts(calm));
    expect(pages, `seed ${seed}`).toHaveLength(new Set(pages).size);
    expect(run.progress.fetched, `seed ${seed}`).toBe(calm.progress.fetched);
    expect(run.summary.complete, `seed ${seed}`).toBe(true);
    for (const fault of world.faults) met.add(fault);
  }
  const kinds = [
    'dropped',
    'duplicated',
    'delayed',
    'dead-lettered',
    'killed',
    'timed-out',
    'throttled',
    'reply-lost',
    'retried',
    'partly-sent',
    ...Object.keys(TROUBLES),
  ];
  expect([...met]).toEqual(expect.arrayContaining(kinds));
});

test.each(times(Math.ceil(RUNS / 10)))('a page that kills its worker fails alone (seed %i)', async (seed) => {
  const site = await variedSite();
  const deadly = `${site.url}/leaf/${10 + (seed % 50)}`;
  const { rows } = await simulation({ seed, faultRate: 0.02, kills: (urls) => urls.includes(deadly) }).crawl({
    seeds: [`${site.url}/`],
  });
  expect(rows).toHaveLength(leaves.length + 12);
  expect(rows.filter(({ outcome }) => outcome === 'failed')).toMatchObject([
    { url: deadly, reason: expect.stringContaining('died') },
  ]);
});
