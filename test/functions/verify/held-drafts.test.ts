import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { holdingDrafts } from '../../../functions/verify/held-drafts.ts';
import { DRAFTS_FOLDER } from '../../../shared/store/layout.ts';
import { memoryBlobs } from '../../support/memory-ports.ts';

test('drafts reach the store only once they outgrow memory, read the same either way, and are all deleted', async () => {
  const stored = memoryBlobs();
  const blobs = holdingDrafts(stored, 10);
  const [small, large] = [`${DRAFTS_FOLDER}a/small`, `${DRAFTS_FOLDER}a/large`];
  await blobs.put(small, 'abcd');
  await blobs.upload(large, ['0123', '4567', '89']);
  await blobs.put('result', 'r');
  expect([...stored.files.keys()]).toEqual([large, 'result']);

  expect(await Promise.all([small, large].map(async (key) => text(await blobs.download(key))))).toEqual([
    'abcd',
    '0123456789',
  ]);
  expect(String(await blobs.get(small, { offset: 1, length: 2 }))).toBe('bc');
  await blobs.deleteFolder(`${DRAFTS_FOLDER}a/`);
  expect([await blobs.get(small), [...stored.files.keys()]]).toEqual([undefined, ['result']]);
});
