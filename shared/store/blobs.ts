// The port that stored crawls are read and written through.
import type { LegResult } from '../model/batch.ts';
import type { ByteRange } from '../model/records.ts';

export type Chunks = AsyncIterable<Uint8Array | string> | Iterable<Uint8Array | string>;

/** Results that this process has stored, by key. It may forget any of them. */
export interface RecentLegs {
  add(key: string, leg: LegResult): void;
  get(key: string): LegResult | undefined;
}

/** One crawl's folder. Keys are relative paths. A blob appears whole or not at all. */
export interface Blobs {
  /** The folder as its user would name it, for messages. */
  readonly location: string;
  readonly recentLegs?: RecentLegs;
  get(key: string, range?: ByteRange): Promise<Uint8Array | undefined>;
  put(key: string, body: Uint8Array | string): Promise<void>;
  /** Writes only if the key is free. Returns whether the blob now holds exactly `body`. */
  create(key: string, body: Uint8Array | string): Promise<boolean>;
  /** `get` for a blob of any size. */
  download(key: string): Promise<AsyncIterable<Uint8Array> | undefined>;
  /** `put` for a blob of any size. If `chunks` throws, nothing is stored. */
  upload(key: string, chunks: Chunks): Promise<void>;
  /** Deleting a missing blob is no error. */
  delete(key: string): Promise<void>;
  /** Deletes every blob under `prefix`, which ends in a slash. */
  deleteFolder(prefix: string): Promise<void>;
}
