// `npm run bench -- memory` has the cases at their full size.
import { expect, test } from 'vitest';
import { measureCrawl } from '../support/peak-memory.ts';
import { serve } from '../support/site.ts';

test('discover takes in a list that is larger than its heap', async () => {
  const site = await serve({ '*': 'Page' });
  const list = Array.from({ length: 20_000 }, (_, row) => ({
    url: `${site.url}/${row}`,
    expected: `${site.url}/${'a'.repeat(4000)}`,
  }));
  const { state } = await measureCrawl({ config: {}, list, heapMb: 64, until: ({ counts }) => counts.known > 0 });
  expect(state.counts.known).toBe(list.length);
});
