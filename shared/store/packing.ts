// Compressed JSON, for table items and blobs.
import { pipeline } from 'node:stream';
import { createGunzip, gunzipSync } from 'node:zlib';
import { compress, compressNow, decompress } from '../formats/gzip.ts';
import { UsageError } from '../model/errors.ts';
import { BlobWriter } from './blob-writer.ts';
import type { Blobs } from './blobs.ts';
import { damageError, isBadData } from './damage.ts';

export function pack(value: unknown): Uint8Array {
  return compressNow(Buffer.from(JSON.stringify(value)));
}

export function unpack<T>(packed: Uint8Array): T {
  try {
    return JSON.parse(gunzipSync(packed).toString());
  } catch (cause) {
    throw new UsageError("The crawl's working data in data/ is damaged or cut short. Copy it again, or crawl afresh.", {
      cause,
    });
  }
}

export async function readJson<T>(blobs: Blobs, key: string): Promise<T | undefined> {
  const bytes = await blobs.get(key);
  try {
    return bytes && JSON.parse(new TextDecoder().decode(key.endsWith('.gz') ? await decompress(bytes) : bytes));
  } catch (error) {
    throw isBadData(error) ? damageError(blobs, key) : error;
  }
}

export async function writeJson(blobs: Blobs, key: string, value: unknown): Promise<void> {
  return blobs.put(
    key,
    key.endsWith('.gz') ? await compress(Buffer.from(JSON.stringify(value))) : JSON.stringify(value, null, 2),
  );
}

/** Streams a `.jsonl` or `.jsonl.gz` blob. A missing one is empty. With `holding`, only lines with that text are parsed. */
export async function* readJsonLines<T>(blobs: Blobs, key: string, holding = ''): AsyncGenerator<T> {
  const bytes = await blobs.download(key);
  if (!bytes) return;
  // An error reaches the loop through the last stream.
  const chunks = key.endsWith('.gz') ? pipeline(bytes, createGunzip(), () => {}) : bytes;
  const decoder = new TextDecoder();
  let unfinished = '';
  try {
    // Not node:readline, which also breaks lines at U+2028, and JSON leaves that as it is.
    for await (const chunk of chunks) {
      const lines = decoder.decode(chunk, { stream: true }).split('\n');
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() ?? '';
      for (const line of lines) if (line.includes(holding)) yield JSON.parse(line);
    }
    // An editor may have dropped the last line break, but half a line is no JSON.
    if (unfinished) yield JSON.parse(unfinished);
  } catch (error) {
    throw isBadData(error) ? damageError(blobs, key) : error;
  }
}

/** Takes groups of values, because a stream moves few large chunks much faster than many small ones. */
export async function writeJsonLines(
  blobs: Blobs,
  key: string,
  groups: AsyncIterable<readonly unknown[]> | Iterable<readonly unknown[]>,
): Promise<void> {
  const writer = new BlobWriter(blobs, key);
  try {
    for await (const group of groups) {
      for (const value of group) writer.addJson(value);
      await writer.flush();
    }
    await writer.close();
  } finally {
    await writer.abandon();
  }
}
