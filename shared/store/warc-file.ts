import { LRUCache } from 'lru-cache';
import { type EncodedRecord, type Original, warcInfo, warcRevisit } from '../formats/warc.ts';
import type { BodyRef } from '../model/records.ts';
import { BlobWriter } from './blob-writer.ts';
import type { Blobs } from './blobs.ts';

export interface WarcFile {
  /** Waits while the store is behind, so that bodies do not pile up in memory. A known body becomes a revisit record. */
  append(record: EncodedRecord): Promise<BodyRef>;
  finish(): Promise<void>;
  /** Stores nothing. */
  discard(): Promise<void>;
}

/** Where the bodies that a worker has stored for one crawl are, by their digest. */
export type BodyIndex = LRUCache<string, Original>;

/** A body that many URLs share stays among the recent ones. */
export const bodyIndex = (): BodyIndex => new LRUCache({ max: 10_000 });

/** Each write to a file wakes another thread, which takes longer than compressing a small page does. */
const PIECE_BYTES = 256 * 1024;
/** Below this, a revisit record saves nothing. */
const MIN_SHARED_BYTES = 1024;

/** One leg's WARC file, streamed to the store. A leg with nothing to store leaves no file. */
export async function openWarcFile(blobs: Blobs, key: string, now: number, earlier: BodyIndex): Promise<WarcFile> {
  const info = (await warcInfo(now)).bytes;
  const unwritten = [info];
  // Other legs may refer to these only once this file is sure to exist.
  const own = new Map<string, Original>();
  let length = info.length;
  let writtenLength = 0;
  let writer: BlobWriter | undefined;

  return {
    async append({ bytes: whole, response }) {
      const shareable = whole.length >= MIN_SHARED_BYTES ? response : undefined;
      const original = shareable && (own.get(shareable.digest) ?? earlier.get(shareable.digest));
      const { bytes } = original ? await warcRevisit(shareable, original) : { bytes: whole };
      const ref = { key, offset: length, length: bytes.length };
      if (shareable && !original) own.set(shareable.digest, { url: shareable.url, at: shareable.at, ref });
      length += bytes.length;
      writer ??= new BlobWriter(blobs, key);
      if (length - writtenLength < PIECE_BYTES) {
        unwritten.push(bytes);
        return ref;
      }
      writtenLength = length;
      // This record may be too large to copy. Both writes start at once, so that no other comes between them.
      await Promise.all([writer.write(Buffer.concat(unwritten.splice(0))), writer.write(bytes)]);
      return ref;
    },
    async finish() {
      await writer?.write(Buffer.concat(unwritten));
      await writer?.close();
      for (const [digest, original] of own) earlier.set(digest, original);
    },
    discard: async () => writer?.abandon(),
  };
}
