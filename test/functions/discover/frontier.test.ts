import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Fingerprints } from '../../../functions/discover/fingerprints.ts';
import { Frontier } from '../../../functions/discover/frontier.ts';
import { Seen } from '../../../functions/discover/seen.ts';
import { Transaction } from '../../../functions/discover/transaction.ts';
import { MAX_ITEM_BYTES } from '../../../shared/pipeline/ports.ts';
import { memoryBlobs, memoryTable } from '../../support/memory-ports.ts';
import { times } from '../../support/pages.ts';

const queueAt = (priority) => ({ origin: 'https://a.test', kind: 'new-page', priority });

const steps = fc.array(
  fc.record({
    adds: fc.array(
      fc.record({
        priority: fc.nat(2),
        count: fc.nat(120),
        tail: fc.string({ unit: 'binary', maxLength: 8 }),
        long: fc.boolean(),
      }),
      { maxLength: 3 },
    ),
    takes: fc.nat(200),
    published: fc.boolean(),
  }),
  { maxLength: 12 },
);

test('the packed frontier hands out each entry once, by priority and then by age, whichever steps are published', async () => {
  await fc.assert(
    fc.asyncProperty(steps, async (script) => {
      const [table, blobs] = [memoryTable(), memoryBlobs()];
      let [chunks, model, serial] = [[], [], 0];
      for (const { adds, takes, published } of [...script, { adds: [], takes: Infinity, published: true }]) {
        const transaction = new Transaction(table, blobs, 'crawl');
        const frontier = new Frontier(transaction, chunks);
        const expected = [...model];
        for (const { priority, count, tail, long } of adds) {
          for (const url of times(count, () => `https://a.test/${serial++}${tail}${long ? 'x'.repeat(6000) : ''}`)) {
            frontier.add(queueAt(priority), { url, role: 'page', depth: priority });
            expected.push({ url, role: 'page', depth: priority });
          }
          await frontier.flush();
        }
        const taken = [];
        for (const chunk of frontier.chunks())
          await frontier.take(
            chunk,
            () => taken.length < takes,
            (entry) => taken.push(entry),
          );
        expect(taken).toEqual(expected.sort((a, b) => a.depth - b.depth).splice(0, takes));

        const saved = await frontier.save();
        if (!published) continue;
        [chunks, model] = [saved, expected];
        await transaction.cleanUp();
      }
      expect(chunks).toEqual([]);
      expect([...table.items.values()].filter(({ value }) => value.length > MAX_ITEM_BYTES)).toEqual([]);
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('many small steps leave few chunks', async () => {
  const table = memoryTable();
  let chunks = [];
  for (const index of times(200)) {
    const transaction = new Transaction(table, memoryBlobs(), 'crawl');
    const frontier = new Frontier(transaction, chunks);
    frontier.add(queueAt(0), { url: `https://a.test/${index}`, role: 'page', depth: 0 });
    chunks = await frontier.save();
    await transaction.cleanUp();
  }
  expect([chunks.length, table.items.size]).toEqual([1, 1]);
});

test('fingerprints agree with a set, through the log and its snapshots, warm or cold', async () => {
  const script = fc.array(
    fc.record({ texts: fc.array(fc.string({ unit: 'binary', maxLength: 3 })), cold: fc.boolean() }),
    { minLength: 60, maxLength: 110 },
  );
  await fc.assert(
    fc.asyncProperty(script, async (rounds) => {
      const [table, blobs, model] = [memoryTable(), memoryBlobs(), new Set()];
      let [log, seen] = [{ snapshot: null, items: [] }, undefined];
      for (const [index, { texts, cold }] of rounds.entries()) {
        const transaction = new Transaction(table, blobs, 'crawl');
        seen = await Seen.load(transaction, log, cold ? undefined : seen);
        expect([...model].every((text) => seen.urls.has(text))).toBe(true);
        for (const text of [...texts, `round ${index}`])
          expect(seen.urls.add(text)).toBe(model.size < model.add(text).size);
        log = await seen.save(transaction);
        await transaction.cleanUp();
      }
      expect([blobs.files.size, table.items.size]).toEqual([1, log.items.length]);
    }),
    { seed: 2, numRuns: 8 },
  );
});

test('a large addition to the log is a blob, which a cold step reads and the next snapshot deletes', async () => {
  const [table, blobs] = [memoryTable(), memoryBlobs()];
  let log = { snapshot: null, items: [] };
  for (const round of times(49)) {
    const transaction = new Transaction(table, blobs, 'crawl');
    const seen = await Seen.load(transaction, log);
    for (const index of times(round === 0 ? 2000 : 1)) seen.urls.add(`${round} ${index}`);
    expect(seen.urls.has('0 1999')).toBe(true);
    log = await seen.save(transaction);
    await transaction.cleanUp();
    expect([blobs.files.size, table.items.size]).toEqual([1, round % 48]);
  }
});

test('half a million similar URLs have distinct fingerprints', () => {
  const seen = new Fingerprints();
  const fresh = times(500_000, (index) =>
    seen.add(`https://shop.test/item/${index % 1000}?page=${Math.floor(index / 1000)}`),
  );
  expect(fresh.includes(false)).toBe(false);
});

test('the fingerprint of a URL is part of the stored format', () => {
  const seen = new Fingerprints();
  seen.add('https://example.com/');
  expect(Buffer.from(seen.toBytes()).toString('hex')).toMatchInlineSnapshot(`"ba68c13e87c37c4d"`);
});
