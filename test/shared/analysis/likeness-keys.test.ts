import { expect, test } from 'vitest';
import { KEY_WORDS } from '../../../shared/analysis/index/duplicates.ts';
import { LikenessKeys } from '../../../shared/analysis/index/likeness-keys.ts';
import { memoryBlobs } from '../../support/memory-ports.ts';
import { times } from '../../support/pages.ts';

test.each([2, 6, 7])('each rule gets its own keys of %i records back, across stored blocks', async (records) => {
  const keys = new LikenessKeys(memoryBlobs(), 'keys-', 3);
  const words = Uint32Array.from(times(records * KEY_WORDS));
  await keys.add(words.subarray(0, KEY_WORDS));
  await keys.add(words.subarray(KEY_WORDS));
  for (const rule of times(KEY_WORDS / 2))
    expect(await keys.ofRule(rule)).toEqual(words.filter((word) => (word % KEY_WORDS) >> 1 === rule));
});
