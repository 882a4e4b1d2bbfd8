import type { Blobs } from './blobs.ts';

const WINDOW_BYTES = 256_000;
/** With more than a thousand blobs, each gets less. */
const ALL_WINDOWS_BYTES = 1000 * WINDOW_BYTES;

/**
 * For blobs that are read from start to end in pieces of a few kilobytes, as merging does with hundreds side by side. A request
 * for each piece would be slow and dear, so this asks for much more of a blob under `folder` than is wanted, and keeps the rest.
 */
export function readingAhead(blobs: Blobs, folder: string): Blobs {
  const windows = new Map<string, { offset: number; bytes: Uint8Array } | undefined>();
  return {
    ...blobs,
    async get(key, range) {
      if (!range || range.length >= WINDOW_BYTES || !key.startsWith(folder)) return blobs.get(key, range);
      const { offset, length } = range;
      let held = windows.get(key);
      if (!held || offset < held.offset || offset + length > held.offset + held.bytes.length) {
        windows.set(key, undefined);
        const share = Math.min(WINDOW_BYTES, Math.floor(ALL_WINDOWS_BYTES / windows.size));
        const bytes = await blobs.get(key, { offset, length: Math.max(length, share) });
        if (!bytes) return undefined;
        held = { offset, bytes };
        windows.set(key, held);
      }
      return held.bytes.subarray(offset - held.offset, offset - held.offset + length);
    },
  };
}
