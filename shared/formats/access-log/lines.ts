// Turns a stored log, compressed or not, into lines.
import { pipeline, type Transform } from 'node:stream';
import { StringDecoder } from 'node:string_decoder';
import { createGunzip, createZstdDecompress } from 'node:zlib';
import { isGzip } from '../gzip.ts';
import { isZstd, zstdPieces } from './zstd.ts';

/** Text of this size stays in V8's young generation, where it costs almost nothing to collect. */
const TEXT_BYTES = 64 * 1024;

/** The rest of a longer line is dropped. */
const MAX_LINE_LENGTH = 1024 * 1024;

const DECODER_OPTIONS = {
  chunkSize: 1024 * 1024,
  // The decoder works ahead on another thread.
  readableHighWaterMark: 2 * 1024 * 1024,
  // Otherwise the last write can coincide with the end, and Node drops that write's output if the file was cut.
  writableHighWaterMark: 1,
};

/**
 * Gives the lines in groups. If compressed data is cut or damaged, it gives the whole lines that could be read and
 * calls `onDamage`.
 */
export async function* linesOf(stored: AsyncIterable<Uint8Array>, onDamage: () => void): AsyncGenerator<string[]> {
  const decoder = new StringDecoder();
  let unfinished = '';
  let damaged = false;
  for await (const bytes of decompressed(stored, () => (damaged = true))) {
    for (let start = 0; start < bytes.length; start += TEXT_BYTES) {
      const text = decoder.write(bytes.subarray(start, start + TEXT_BYTES));
      const lines = text.split(text.includes('\n') ? '\n' : '\r');
      lines[0] = unfinished.length < MAX_LINE_LENGTH ? unfinished + lines[0] : unfinished;
      unfinished = lines.pop() ?? '';
      yield lines;
    }
  }
  if (damaged) onDamage();
  else if (unfinished) yield [unfinished];
}

async function* decompressed(stored: AsyncIterable<Uint8Array>, onDamage: () => void): AsyncGenerator<Uint8Array> {
  const chunks = stored[Symbol.asyncIterator]();
  let head = Buffer.alloc(0);
  async function* whole(): AsyncGenerator<Uint8Array> {
    yield head;
    yield* { [Symbol.asyncIterator]: () => chunks };
  }
  try {
    while (head.length < 4) {
      const next = await chunks.next();
      if (next.done) return yield head;
      head = Buffer.concat([head, next.value]);
    }
    if (isGzip(head)) yield* decoded(whole(), createGunzip(DECODER_OPTIONS), onDamage);
    else if (isZstd(head))
      yield* decoded(zstdPieces(whole(), onDamage), createZstdDecompress(DECODER_OPTIONS), onDamage);
    else yield* whole();
  } finally {
    await chunks.return?.();
  }
}

async function* decoded(
  chunks: AsyncIterable<Uint8Array>,
  decoder: Transform,
  onDamage: () => void,
): AsyncGenerator<Uint8Array> {
  try {
    // The pipeline's errors arrive through the decoder.
    yield* pipeline(chunks, decoder, () => {});
  } catch (error) {
    if (!/^Z(STD)?_/.test((error as NodeJS.ErrnoException).code ?? '')) throw error;
    for (let rest = decoder.read(); rest; rest = decoder.read()) yield rest;
    onDamage();
  }
}
