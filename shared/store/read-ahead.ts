import { LRUCache } from 'lru-cache';
import type { Blobs } from './blobs.ts';

const WINDOW_BYTES = 256_000;
const MAX_HELD_BYTES = 256_000_000;

/**
 * For blobs that are read from start to end in pieces of a few kilobytes, as merging does with hundreds side by side. A request
 * for each piece would be slow and dear, so this asks for much more of a blob under `folder` than is wanted, and keeps the rest.
 */
export function readingAhead(blobs: Blobs, folder: string): Blobs {
  const windows = new LRUCache<string, { offset: number; bytes: Uint8Array }>({ max: MAX_HELD_BYTES / WINDOW_BYTES });
  return {
    ...blobs,
    async get(key, range) {
      if (!range || !key.startsWith(folder)) return blobs.get(key, range);
      const { offset, length } = range;
      let held = windows.get(key);
      if (!held || offset < held.offset || offset + length > held.offset + held.bytes.length) {
        const bytes = await blobs.get(key, { offset, length: Math.max(length, WINDOW_BYTES) });
        if (!bytes) return undefined;
        held = { offset, bytes };
        windows.set(key, held);
      }
      return held.bytes.subarray(offset - held.offset, offset - held.offset + length);
    },
  };
}
