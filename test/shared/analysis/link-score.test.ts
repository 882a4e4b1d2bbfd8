import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { EDGE, LinkGraph } from '../../../shared/analysis/index/link-graph.ts';
import { readScore, scoreLinks } from '../../../shared/analysis/index/link-score.ts';

/** Each page's links. A negative number is a nofollow link. */
function scoresOf(links: readonly (readonly number[])[], successors: number[] = []): number[] {
  const graph = new LinkGraph();
  for (const [from, targets] of links.entries()) {
    const edges = Uint8Array.from(targets, (to) => (to < 0 ? EDGE.nofollow : EDGE.link));
    graph.setEdges(from, Uint32Array.from(targets, Math.abs), edges);
  }
  const scores = scoreLinks(graph, links.length, Uint32Array.from(links.keys()), Uint32Array.from(successors));
  return Array.from(scores, (held) => readScore(held) as number);
}

test('a nofollow link and a link to the page itself pass nothing', () => {
  expect(scoresOf([[1, -2], [0], [2]])).toEqual([100, expect.any(Number), 0]);
});

test('a URL hands all that it gets to its successor, and its own links count for nothing', () => {
  const [, duplicate, canonical, direct, linkedByDuplicate] = scoresOf([[1, 3], [4], [0], [0], []], [1, 2]);
  expect([duplicate, canonical, linkedByDuplicate]).toEqual([direct, direct, 0]);
});

test('a site of one page gives it 100', () => {
  expect(scoresOf([[]])).toEqual([100]);
});

test('scores stay close to PageRank as it is defined', async () => {
  const site = fc.array(fc.uniqueArray(fc.nat(29), { minLength: 1, maxLength: 6 }), { minLength: 30, maxLength: 30 });
  const check = fc.property(site, (all) => {
    const links = all.map((targets, from) => targets.filter((to) => to !== from));
    let ranks = links.map(() => 1);
    for (let round = 0; round < 100; round++)
      ranks = links.map((_, to) =>
        links.reduce(
          (sum, targets, from) => sum + (targets.includes(to) ? (0.85 * ranks[from]) / targets.length : 0),
          1,
        ),
      );
    for (const [id, score] of scoresOf(links).entries())
      expect(Math.abs(score - (100 * Math.log(ranks[id])) / Math.log(Math.max(...ranks)))).toBeLessThan(2);
  });
  await fc.assert(check, { seed: 1, numRuns: 20 });
});
