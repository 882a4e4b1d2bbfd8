import { zstdDecompressSync } from 'node:zlib';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { fileBlobs } from '../../../infra/local/file-blobs.ts';
import { KEYS } from '../../../shared/store/layout.ts';
import { readLeg, writeLeg } from '../../../shared/store/leg-store.ts';
import { versioned } from '../../../shared/store/upgrade/versioned.ts';
import { scratch } from '../../support/command.ts';
import { times } from '../../support/pages.ts';
import { answer, at, factsOf, failed, onDesktop, page, rendering } from '../../support/records.ts';

const legOf = (records, renders = []) => ({ records, renders, requests: [], returned: [], pending: [] });

test('a leg reads back as it was written, however its pages share their links', async () => {
  const blobs = fileBlobs(scratch());
  const link = fc.record(
    {
      url: fc.constantFrom(at('/a'), at('/b')),
      text: fc.constantFrom('', 'A', 'Größe 日本'),
      nofollow: fc.constant(true),
      position: fc.constantFrom('content', 'footer'),
    },
    { requiredKeys: ['url', 'text'] },
  );
  const facts = fc.array(link).map((links) => ({ ...factsOf(''), links }));
  const response = fc.oneof(
    facts.map((raw) => answer('/', 200, { raw })),
    fc.constantFrom(answer('/gone', 404), failed('/slow', 'timeout')),
  );
  const record = fc.oneof(
    response,
    fc.tuple(response, response).map(([own, other]) => ({ ...own, ...onDesktop(other) })),
  );
  const render = fc.option(facts).map((each) => ({ record: 0, counterpart: false, ...rendering('', { facts: each }) }));
  await fc.assert(
    fc.asyncProperty(fc.array(record), fc.array(render), async (records, renders) => {
      await writeLeg(blobs, 1, 0, legOf(records, renders));
      expect(await readLeg(blobs, 1, 0)).toEqual(versioned(legOf(records, renders)));
    }),
    { seed: 1, numRuns: 50 },
  );
});

test('a leg of many records reads back in order, and one that is cut anywhere is refused', async () => {
  const blobs = fileBlobs(scratch());
  const records = times(70, (index) => page(`/${index}`, `<a href="/a">A</a><a href="/to/${index}">${index}</a>`));
  await writeLeg(blobs, 1, 0, legOf(records));
  expect((await readLeg(blobs, 1, 0)).records).toEqual(records);
  const bytes = await blobs.get(KEYS.result(1, 0));
  for (const length of [0, 10, bytes.length >> 1, bytes.length - 5]) {
    await blobs.put(KEYS.result(1, 0), bytes.subarray(0, length));
    await expect(readLeg(blobs, 1, 0)).rejects.toThrow('is damaged or cut short');
  }
});

test('a menu that every page repeats is stored once for many pages', async () => {
  const blobs = fileBlobs(scratch());
  await writeLeg(blobs, 1, 0, legOf(times(10, (index) => page(`/${index}`, '<a href="/a">A</a><a href="/b">B</a>'))));
  const stored = zstdDecompressSync(await blobs.get(KEYS.result(1, 0))).toString();
  expect(stored.split(at('/a'))).toHaveLength(2);
});
