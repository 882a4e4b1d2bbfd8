import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { adjustRendererRate, INITIAL_RENDERER_RATE } from '../../../functions/discover/renderer-rate.ts';
import { nextShare } from '../../../functions/discover/shares.ts';

test('the shares that are out never add up to more than the capacity', async () => {
  const capacity = fc.record({ rate: fc.nat(500), concurrency: fc.integer({ min: 1, max: 40 }) });
  const demand = fc.record({
    queued: fc.integer({ min: 1, max: 5000 }),
    rendering: fc.boolean(),
    billed: fc.boolean(),
    recovering: fc.boolean(),
    rendererRate: fc.nat(100),
    longBatch: fc.nat(1000),
  });
  await fc.assert(
    fc.property(capacity, fc.array(fc.tuple(demand, fc.boolean())), (limit, events) => {
      const out = [];
      for (const [asked, oneReturns] of events) {
        if (oneReturns) out.shift();
        const share = nextShare(limit, out, asked);
        if (out.length === 0) expect(share?.size).toBeGreaterThan(0);
        if (share) out.push(share);
        expect(out.reduce((sum, { concurrency }) => sum + concurrency, 0)).toBeLessThanOrEqual(limit.concurrency);
        expect(out.reduce((sum, { rate }) => sum + (rate || Infinity), 0)).toBeLessThanOrEqual(
          (limit.rate || Infinity) + 1e-9,
        );
      }
    }),
    { seed: 3 },
  );
});

const polite = { rate: 5, concurrency: 8 };
const html = { queued: 10_000, rendering: false, recovering: false, rendererRate: INITIAL_RENDERER_RATE, longBatch: 0 };

test('one worker takes a modest rate whole, for half a minute at most', () => {
  expect(nextShare(polite, [], html)).toEqual({ rate: 5, concurrency: 8, size: 150 });
});

test('a long batch is bounded in URLs and in time, and is not for a host that is recovering', () => {
  const sizeOf = (rate, more) => nextShare({ ...polite, rate }, [], { ...html, longBatch: 9000, ...more }).size;
  expect([sizeOf(50), sizeOf(5), sizeOf(1), sizeOf(5, { longBatch: 200 })]).toEqual([500, 500, 100, 200]);
  expect([sizeOf(5, { recovering: true }), sizeOf(5, { rendering: true })]).toEqual([20, 100]);
});

test('where workers are billed, a short queue goes to one of them', () => {
  const sizeOf = (queued, billed) =>
    nextShare({ rate: 0, concurrency: 8 }, [], { ...html, rendering: true, queued, billed }).size;
  expect([sizeOf(100, true), sizeOf(100, false), sizeOf(160, true)]).toEqual([100, 38, 80]);
});

test('a host without a rate limit gets a third batch only for a long queue on this machine', () => {
  const out = [1, 2].map(() => ({ rate: 0, concurrency: 3 }));
  const getsThird = (more) => nextShare({ rate: 0, concurrency: 8 }, out, { ...html, ...more }) !== null;
  expect([getsThird({}), getsThird({ queued: 1000 }), getsThird({ billed: true })]).toEqual([true, false, false]);
});

/** The rates of successive batches, for pages of which one renderer could make `canMake[i]` requests a second. */
function ratesOfBatches(capacity, canMake) {
  let rendererRate = INITIAL_RENDERER_RATE;
  return canMake.map((most) => {
    const { rate, size } = nextShare(capacity, [], { ...html, rendering: true, rendererRate });
    const host = { requests: Math.min(most, rate) * 20, elapsedMs: 20_000 };
    rendererRate = adjustRendererRate(rendererRate, rate, [{}, { renders: Array(size), host }]);
    return rate;
  });
}

test('a host gets a second renderer only while one cannot use its whole rate', () => {
  expect(ratesOfBatches(polite, [9, 9, 9, 9])).toEqual([5, 5, 5, 5]);
  expect(ratesOfBatches({ ...polite, rate: 50 }, [9, 9, 9])).toEqual([25, 25, 25]);
  // Pages that need nothing from their host, and later ones that do.
  expect(ratesOfBatches(polite, [0, 0, 9, 9, 9, 9, 9, 9])).toEqual([5, 2.5, 2.5, 2.5, 2.5, 2.5, 5, 5]);
});
