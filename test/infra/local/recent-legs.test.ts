import { expect, test } from 'vitest';
import { recentLegs } from '../../../infra/local/recent-legs.ts';

const legOf = (bytes) => ({ records: [{ outcome: 'fetched', bytes, sitemap: { entries: [] } }], renders: [] });

test("a small crawl's legs can be read again and again", () => {
  const [legs, leg] = [recentLegs(1000), legOf(400)];
  legs.add('a', leg);
  legs.add('b', legOf(400));
  expect(legs.get('a')).toBe(leg);
  expect(legs.get('a')).toBe(leg);
});

test('once a crawl has outgrown the room, its early legs go, and each later one stays until it is read', () => {
  const [legs, last] = [recentLegs(1000), legOf(400)];
  legs.add('a', legOf(400));
  legs.add('b', legOf(400));
  legs.add('c', last);
  expect(['a', 'b', 'c', 'c'].map((key) => legs.get(key))).toEqual([undefined, undefined, last, undefined]);
});
