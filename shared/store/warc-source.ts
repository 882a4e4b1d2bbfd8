// A download leaves the WARC files on the stack, and notes where. The note goes once they have been fetched.
import type { Blobs } from './blobs.ts';
import { readJson } from './packing.ts';

export const WARC_SOURCE = 'data/warc-source.json';

export interface WarcSource {
  readonly stack: string;
  readonly crawl: string;
}

export const readWarcSource = (blobs: Blobs): Promise<WarcSource | undefined> => readJson(blobs, WARC_SOURCE);
