import { randomBytes } from 'node:crypto';
import { buffer } from 'node:stream/consumers';
import { describe, expect, test } from 'vitest';
import { times } from '../support/pages.ts';
import { adapters } from './adapters.ts';

const textOf = (bytes) => bytes && Buffer.from(bytes).toString();
const MEBIBYTE = 2 ** 20;

describe.each(adapters())('the %s blobs', (_name, adapter) => {
  test('give nothing for a missing key', async () => {
    const blobs = adapter.blobs();
    expect(await blobs.get('data/none')).toBeUndefined();
    expect(await blobs.get('data/none', { offset: 0, length: 1 })).toBeUndefined();
    expect(await blobs.download('data/none')).toBeUndefined();
  });

  test('give back the last write, whole or in part', async () => {
    const blobs = adapter.blobs();
    await blobs.put('data/deep/a', 'the first write');
    await blobs.put('data/deep/a', Buffer.from('0123456789').subarray(1));
    expect(textOf(await blobs.get('data/deep/a'))).toBe('123456789');
    expect(textOf(await blobs.get('data/deep/a', { offset: 2, length: 3 }))).toBe('345');
    expect(await adapter.blobs().get('data/deep/a')).toBeUndefined();
  });

  test('tell an empty blob from a missing one', async () => {
    const blobs = adapter.blobs();
    await blobs.put('put', '');
    await blobs.upload('uploaded', []);
    expect([textOf(await blobs.get('put')), textOf(await blobs.get('uploaded'))]).toEqual(['', '']);
  });

  test('create a key once, and recognise the same write again', async () => {
    const blobs = adapter.blobs();
    const won = await Promise.all(times(6, (writer) => blobs.create('data/claim', `writer ${writer}`)));
    expect(won.filter(Boolean)).toHaveLength(1);
    const winner = `writer ${won.indexOf(true)}`;
    expect(textOf(await blobs.get('data/claim'))).toBe(winner);
    expect(await blobs.create('data/claim', winner)).toBe(true);
  });

  test('stream a blob of several upload parts, from text and bytes', async () => {
    const blobs = adapter.blobs();
    const chunks = times(12, (index) => (index % 4 === 0 ? 'é'.repeat(MEBIBYTE / 2) : randomBytes(MEBIBYTE)));
    await blobs.upload('warc/large', chunks.values());
    const stored = await buffer(await blobs.download('warc/large'));
    expect(stored.equals(Buffer.concat(chunks.map((chunk) => Buffer.from(chunk))))).toBe(true);
  });

  test.each([1, 9 * MEBIBYTE])('keep the old blob when an upload fails after %i bytes', async (size) => {
    const blobs = adapter.blobs();
    await blobs.put('a', 'old');
    async function* failing() {
      yield Buffer.alloc(size);
      yield 'more';
      throw new Error('The source failed');
    }
    await expect(blobs.upload('a', failing())).rejects.toThrow('The source failed');
    expect(textOf(await blobs.get('a'))).toBe('old');
  });

  test('delete a folder, even an empty one, and nothing beside it', async () => {
    const blobs = adapter.blobs();
    const keys = ['data/cache/a', 'data/cache/render/b', 'data/cached'];
    for (const key of keys) await blobs.put(key, 'text');
    await blobs.deleteFolder('data/cache/');
    await blobs.deleteFolder('data/cache/');
    expect((await Promise.all(keys.map((key) => blobs.get(key)))).map(Boolean)).toEqual([false, false, true]);
  });

  test('free a key on deletion, however often', async () => {
    const blobs = adapter.blobs();
    await blobs.put('a', 'old');
    await blobs.delete('a');
    await blobs.delete('a');
    expect(await blobs.create('a', 'new')).toBe(true);
  });
});
