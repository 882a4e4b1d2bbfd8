import { Readable } from 'node:stream';
import type { Blobs, Chunks } from '../../shared/store/blobs.ts';
import { DRAFTS_FOLDER } from '../../shared/store/layout.ts';

const MAX_HELD_BYTES = 32_000_000;

/**
 * For a judging that begins and ends in this process. Its drafts stay in memory as far as they fit, so that a small
 * crawl does not pay and wait for a hundred requests to the store.
 */
export function holdingDrafts(blobs: Blobs, maxBytes = MAX_HELD_BYTES): Blobs {
  const held = new Map<string, Buffer>();
  let [room, anyStored] = [maxBytes, false];
  const isDraft = (key: string): boolean => key.startsWith(DRAFTS_FOLDER);

  async function hold(key: string, chunks: Chunks): Promise<void> {
    held.delete(key);
    const rest = (async function* () {
      yield* chunks;
    })();
    const first: Buffer[] = [];
    for (let next = await rest.next(); !next.done; next = await rest.next()) {
      const chunk = Buffer.from(next.value);
      first.push(chunk);
      room -= chunk.length;
      if (room >= 0) continue;
      anyStored = true;
      return blobs.upload(key, joined(first, rest));
    }
    held.set(key, Buffer.concat(first));
  }

  return {
    ...blobs,
    put: (key, body) => (isDraft(key) ? hold(key, [body]) : blobs.put(key, body)),
    upload: (key, chunks) => (isDraft(key) ? hold(key, chunks) : blobs.upload(key, chunks)),
    async get(key, range) {
      return held.get(key)?.subarray(range?.offset, range && range.offset + range.length) ?? blobs.get(key, range);
    },
    async download(key) {
      const bytes = held.get(key);
      return bytes ? Readable.from([bytes]) : blobs.download(key);
    },
    async delete(key) {
      if (!held.delete(key)) await blobs.delete(key);
    },
    async deleteFolder(prefix) {
      for (const key of held.keys()) if (key.startsWith(prefix)) held.delete(key);
      if (anyStored || !isDraft(prefix)) await blobs.deleteFolder(prefix);
    },
  };
}

async function* joined(first: readonly Buffer[], rest: Chunks): AsyncGenerator<Uint8Array | string> {
  yield* first;
  yield* rest;
}
