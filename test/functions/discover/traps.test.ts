import { expect, test } from 'vitest';
import { Seen } from '../../../functions/discover/seen.ts';
import { Traps } from '../../../functions/discover/traps.ts';
import { extractPage } from '../../../shared/formats/html/extract.ts';
import { LOOK_ALIKE_ALLOWANCE } from '../../../shared/model/policy.ts';

const facts = extractPage('<p>This item is not in stock</p>', 'https://shop.test/');

/** Follows a chain of pages until it is cut. */
function walk(titleOf, { leadsOn = true, seen = new Seen() } = {}) {
  const traps = new Traps({ trapCounts: {}, traps: [] }, { plan: { config: { trapCuts: true } }, seen, now: 0 });
  const suspect = traps.sectionAfter({ url: 'https://shop.test/item/0' });
  let pages = 0;
  for (; pages < 2 * LOOK_ALIKE_ALLOWANCE && !traps.cutOf({ suspect }); pages++) {
    const url = `https://shop.test/item/${pages}`;
    traps.count(suspect, traps.observe(url, { ...facts, title: titleOf(pages) }), leadsOn ? [url] : []);
  }
  return [traps.cutOf({ suspect }), pages];
}

test('copies are cut early, look-alike pages at their allowance, and pages that lead nowhere never', () => {
  expect(walk(() => 'Item')).toEqual(['trap', 101]);
  expect(walk((n) => `Item ${n}`)).toEqual(['look-alike', LOOK_ALIKE_ALLOWANCE + 1]);
  expect(walk(() => 'Item', { leadsOn: false })).toEqual([undefined, 2 * LOOK_ALIKE_ALLOWANCE]);
});

test('a crawl of millions of pages remembers few new texts, and still cuts a trap', () => {
  const seen = Object.defineProperty(new Seen(), 'size', { value: 5_000_000 });
  const [cut, pages] = walk(() => 'Item', { seen });
  expect(cut).toBe('trap');
  expect(pages).toBeGreaterThan(101);
  expect(pages).toBeLessThan(400);
});
