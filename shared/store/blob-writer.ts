import { PassThrough } from 'node:stream';
import { createGzip } from 'node:zlib';
import { FAST_GZIP } from '../formats/gzip.ts';
import type { Blobs } from './blobs.ts';

/** Text stays text, which a file takes with one copy fewer than a buffer made from it. */
const AS_WRITTEN = { objectMode: true, highWaterMark: 1 };

/** A blob that is written piece by piece, so that one pass over a crawl can fill several. */
export class BlobWriter {
  readonly #stream: PassThrough;
  readonly #uploaded: Promise<void>;
  #pending: string;

  constructor(blobs: Blobs, key: string, header = '') {
    // A WARC file's records come compressed, each by itself.
    const compressing = key.endsWith('.gz') && !key.endsWith('.warc.gz');
    this.#stream = compressing ? createGzip(FAST_GZIP) : new PassThrough(AS_WRITTEN);
    this.#pending = header;
    this.#uploaded = blobs.upload(key, this.#stream);
    // A failure surfaces at the next `flush`, and must not count as unhandled until then.
    this.#uploaded.catch(() => {});
  }

  add(text: string): void {
    this.#pending += text;
  }

  addJson(value: unknown): void {
    this.#pending += `${JSON.stringify(value)}\n`;
  }

  /** Waits until the store has taken what was added. */
  flush(): Promise<void> {
    const text = this.#pending;
    this.#pending = '';
    return this.write(text);
  }

  /** Waits until the store has taken it. */
  async write(chunk: string | Uint8Array): Promise<void> {
    if (chunk.length === 0) return;
    const written = new Promise<void>((resolve) => this.#stream.write(chunk, (error) => error || resolve()));
    // A write that is waiting for room never hears that the upload has failed.
    await Promise.race([written, this.#uploaded]);
  }

  async close(): Promise<void> {
    this.#stream.end(this.#pending);
    await this.#uploaded;
  }

  /** Stores nothing, unless it was closed. */
  async abandon(): Promise<void> {
    this.#stream.destroy();
    await this.#uploaded.catch(() => {});
  }
}
