import { expect, test } from 'vitest';
import { readingAhead } from '../../../shared/store/read-ahead.ts';
import { memoryBlobs } from '../../support/memory-ports.ts';
import { times } from '../../support/pages.ts';

test('blobs that are read side by side in small pieces take few requests, however many they are', async () => {
  const [store, body] = [memoryBlobs(), Buffer.from(times(600_000, (index) => index % 251))];
  const keys = times(1200, (index) => `runs/${index}`);
  for (const key of keys) store.files.set(key, body);
  let requests = 0;
  const get = (key, range) => ++requests && store.get(key, range);
  const blobs = readingAhead({ ...store, get }, 'runs/');

  let wrong = 0;
  for (let offset = 0; offset < body.length; offset += 30_000)
    for (const key of keys)
      if (!body.subarray(offset, offset + 30_000).equals(await blobs.get(key, { offset, length: 30_000 }))) wrong++;
  expect([wrong, requests]).toEqual([0, 3 * keys.length]);
});
