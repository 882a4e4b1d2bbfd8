import { expect, test } from 'vitest';
import { setMaxCost } from '../../../infra/stack/max-cost.ts';
import { priceOf } from '../../../shared/aws/prices.ts';
import { maxCostOf } from '../../../shared/model/cost-budget.ts';
import { resumeCrawl } from '../../../shared/pipeline/control.ts';
import { anchors, html, times } from '../../support/pages.ts';
import { simulation } from '../../support/simulation.ts';
import { serve } from '../../support/site.ts';

/** Each page leads to the next, so each is a batch. */
const chain = Object.fromEntries(
  times(8, (at) => [at ? `/${at}` : '/', html(`Page ${at}`, at < 7 ? anchors(`/${at + 1}`) : '')]),
);
/** Every message costs 50 cents. */
const billing = { priceOf, meter: () => ({ s3Writes: 100_000 }) };

test('a crawl ends at its cost budget with a report, and goes on only with a higher one', async () => {
  const site = await serve(chain);
  const world = simulation({ billing });
  const cut = await world.crawl({ seeds: [site.url], maxCost: 4.75 }, 'costly');
  expect(cut.progress).toMatchObject({ ending: 'max-cost', judged: true, resumable: true });
  expect(cut.summary).toMatchObject({
    complete: false,
    limits: ['The cost budget of $4.75 (raise it with resume --max-cost) left 1 URL unvisited.'],
  });
  expect(cut.rows.filter(({ reason }) => reason?.includes('--max-cost'))).toHaveLength(1);

  await expect(setMaxCost(world.ports, 'costly', undefined)).rejects.toThrow('a budget of $4.75 is spent');
  await expect(setMaxCost(world.ports, 'costly', 4.8)).rejects.toThrow('a budget of $4.80 is spent');
  await setMaxCost(world.ports, 'costly', 100);
  await resumeCrawl(world.ports, 'costly');
  const { summary } = await world.runUntilDone('costly');
  expect([summary.complete, summary.urls.pages]).toEqual([true, 8]);
});

test('the default budget follows the page budget, and applies only where work is billed', async () => {
  expect([10, 100_000, 1e6].map((maxPages) => maxCostOf({ maxPages }))).toEqual([1, 12, 120]);
  const seeds = [(await serve(chain)).url];
  expect((await simulation({ billing }).crawl({ seeds, maxPages: 10 })).progress.ending).toBe('max-cost');
  expect((await simulation().crawl({ seeds, maxCost: 1e-9 })).summary.complete).toBe(true);
});
