// What only a crawl of millions of URLs meets.
import { expect, test } from 'vitest';
import { judgeCrawl } from '../../../shared/analysis/judge.ts';
import { ITEMS, readState } from '../../../shared/pipeline/state.ts';
import { pack, unpack } from '../../../shared/store/packing.ts';
import { openStoredCrawl } from '../../../shared/store/stored-crawl.ts';
import { anchors, html } from '../../support/pages.ts';
import { simulation } from '../../support/simulation.ts';
import { serve } from '../../support/site.ts';

const routes = { '/': html('Home', anchors('/a', '/b', '/c', '/d')), '/a': html('A'), '/b': html('B') };

test('a crawl that knows five million URLs takes no more, and is not complete', async () => {
  const site = await serve(routes);
  let isFilled = false;
  async function nearlyFill({ table }) {
    if (isFilled || (await readState(table, 'full')).state.unbegun) return;
    isFilled = true;
    const item = await table.get(ITEMS.crawl('full'));
    const state = unpack(item.value);
    const value = pack({ ...state, counts: { ...state.counts, known: 5_000_000 - 2 } });
    await table.put({ ...item, value, version: 'filled' }, item.version);
  }
  const { rows, summary } = await simulation({ onRound: nearlyFill }).crawl({ seeds: [site.url] }, 'full');
  expect(rows.map(({ url }) => url.slice(site.url.length))).toEqual(['/', '/a']);
  expect(summary).toMatchObject({ complete: false, limits: [expect.stringContaining('as many URLs as it can hold')] });
});

test('a crawl that verify never finishes judging still ends, and can be judged elsewhere', async () => {
  const site = await serve(routes);
  const world = simulation({ verifyDies: true });
  const { progress, summary } = await world.crawl({ seeds: [site.url] }, 'large');
  expect([progress.phase, progress.judged, summary]).toEqual(['done', false, undefined]);
  expect((await judgeCrawl(await openStoredCrawl(world.ports.blobs('large'), 'large'))).urls.pages).toBe(5);
});
