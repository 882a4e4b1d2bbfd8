import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fileBlobs } from '../../../infra/local/file-blobs.ts';
import { hashAll, hashInto, NOT_FOUND, Numbering, numberOf } from '../../../shared/analysis/compact/numbering.ts';
import { mergeRuns, RunWriter } from '../../../shared/analysis/compact/sorted-runs.ts';
import { TextReader, TextsBuilder } from '../../../shared/analysis/compact/texts.ts';
import { LinkGraph } from '../../../shared/analysis/index/link-graph.ts';
import { scratch } from '../../support/command.ts';
import { times } from '../../support/pages.ts';

const QUICK = { seed: 1, numRuns: 30 };

test('URLs that differ in a digit get numbers of their own, and keep them', () => {
  const urls = times(50_000, (page) => `https://shop.test/${page % 7}/product-${page}`);
  const numbering = new Numbering();
  for (const url of [...urls, ...urls]) numbering.add(url);
  const numbers = numbering.finish();
  expect(urls.filter((url, index) => numberOf(numbers, url) !== index)).toEqual([]);
  expect(numberOf(numbers, 'https://shop.test/')).toBe(NOT_FOUND);
});

test('texts of any length read back, and sort by their bytes', async () => {
  const longerThanChunk = 'é'.repeat(600_000);
  const check = (made) => {
    const texts = [...made.map((text) => `https://shop.test/${text}`), longerThanChunk];
    const builder = new TextsBuilder();
    for (const [index, text] of texts.entries()) builder.set(index, text);
    const reader = new TextReader(builder.finish());
    const sorted = [...texts.keys()].sort((a, b) => reader.compare(a, b)).map((index) => reader.get(index));
    expect(sorted).toEqual(texts.toSorted());
  };
  await fc.assert(fc.property(fc.array(fc.string()), check), QUICK);
});

test('edges read back, whatever the steps between their targets', async () => {
  const edge = fc.tuple(fc.nat(2 ** 27), fc.nat(5));
  const check = (pages) => {
    const graph = new LinkGraph();
    for (const [from, edges] of pages.entries())
      graph.setEdges(
        from,
        Uint32Array.from(edges, ([to]) => to),
        Uint8Array.from(edges, ([, kind]) => kind),
      );
    const read = pages.map(() => []);
    for (const from of pages.keys()) graph.forEachEdge(from, (...found) => read[from].push(found));
    expect(read).toEqual(pages);
  };
  await fc.assert(fc.property(fc.array(fc.array(edge)), check), QUICK);
});

test('runs of many blocks merge in the order of their ranks', async () => {
  const blobs = fileBlobs(scratch());
  const items = times(1009, (rank) => `${rank} line\nbreak ${'ü'.repeat(rank)}`);
  const writers = times(3, (number) => new RunWriter(blobs, `${number}-`));
  for (const step of items.keys()) writers[step % 3].add((step * 31) % 1009, items[(step * 31) % 1009]);
  const runs = (await Promise.all(writers.map((writer) => writer.close()))).flat();
  expect((await Array.fromAsync(mergeRuns(blobs, runs))).flat()).toEqual(items);
});

test('many texts get the hashes that each would get alone', async () => {
  const text = fc.oneof(fc.string(), fc.string({ unit: 'grapheme' }));
  await fc.assert(
    fc.property(fc.array(text), (texts) => {
      const alone = new Int32Array(2 * texts.length);
      for (const [index, each] of texts.entries()) hashInto(alone, 2 * index, each);
      expect(hashAll(texts).slice(0, alone.length)).toEqual(alone);
    }),
    { seed: 1 },
  );
});
