import type { Transform } from 'node:stream';
import {
  constants,
  createBrotliDecompress,
  createGunzip,
  createInflate,
  createInflateRaw,
  createZstdDecompress,
} from 'node:zlib';
import { gunzipLeniently } from '../formats/gzip.ts';
import { PAGE_CAP_BYTES } from '../googlebot/limits.ts';
import type { Failed } from '../model/records.ts';
import { failed } from './failures.ts';

export interface Body {
  /** Decompressed, and no longer than the limit. */
  readonly bytes: Buffer;
  /** Whether the response went on past the limit. */
  readonly overflowed: boolean;
  readonly warning?: string;
}

export interface BodySink {
  write(chunk: Buffer): void;
  end(): void;
  /** Stops decoding, and gives what there is so far. */
  close(): Buffer;
}

/** The encodings that Googlebot announces. */
export const ACCEPT_ENCODING = 'gzip, deflate, br';

const ZLIB_METHOD = 8;
const MAX_ENCODINGS = 10;
const TAB = 9;

/** Each takes the first byte of its input. */
const DECODERS = new Map<string, (firstByte: number) => Transform>([
  ['gzip', () => createGunzip()],
  ['x-gzip', () => createGunzip()],
  ['br', () => createBrotliDecompress()],
  ['zstd', () => createZstdDecompress()],
  // Servers disagree on whether deflate has a zlib header.
  ['deflate', (firstByte) => ((firstByte & 0x0f) === ZLIB_METHOD ? createInflate() : createInflateRaw())],
]);

/**
 * Decompresses as the bytes arrive, and finishes as soon as `limit` is passed, so that a bomb never inflates.
 * `encodings` are the items of Content-Encoding, in the order in which the server applied them. A body that grows larger
 * than a page is decompressed no further until `whenLarge` resolves.
 */
export function cappedBody(
  encodings: readonly string[],
  limit: number,
  finish: (body: Body | Failed) => void,
  whenLarge?: () => Promise<void>,
): BodySink {
  const label = encodings.join(', ');
  const layers = encodings.flatMap((name) => DECODERS.get(name) ?? []).reverse();
  // Given any name that it does not know, such as `none` or `utf-8`, a browser takes the bytes as they come.
  const isPlain = layers.length === 0 || layers.length < encodings.length || layers.length > MAX_ENCODINGS;
  const isUnusual = encodings.length > 1 ? layers.length > 0 : label === 'zstd' || label === 'compress';
  const decoders: Transform[] = [];
  const chunks: Buffer[] = [];
  let length = 0;
  // The compressed bytes, in case they must be read a second time.
  const wire: Buffer[] = [];
  let wireLength = 0;

  const close = (): Buffer => {
    for (const decoder of decoders) decoder.destroy();
    return Buffer.concat(chunks, Math.min(length, limit));
  };
  const end = (): void => {
    const warning = isUnusual ? `Content-Encoding is "${label}", and not one of ${ACCEPT_ENCODING}` : undefined;
    finish({ bytes: close(), overflowed: length > limit, warning });
  };
  const keep = (chunk: Buffer): void => {
    chunks.push(chunk);
    length += chunk.length;
    if (length > limit) end();
    else if (whenLarge && length > PAGE_CAP_BYTES && length - chunk.length <= PAGE_CAP_BYTES) {
      const last = decoders.at(-1)?.pause();
      void whenLarge().then(() => last?.resume());
    }
  };
  const gunzipAgain = (): Buffer | undefined =>
    encodings.reduce<Buffer | undefined>(
      (bytes, name) =>
        bytes && name.endsWith('gzip') ? gunzipLeniently(bytes, limit + constants.Z_DEFAULT_CHUNK) : undefined,
      Buffer.concat(wire),
    );
  const fail = (error: NodeJS.ErrnoException): void => {
    const warning = `The ${label} stream does not end properly`;
    const wasCutShort = error.code === 'Z_BUF_ERROR' && length > 0 && layers.length === 1;
    const bytes = wasCutShort ? close() : gunzipAgain();
    if (bytes) finish({ bytes: bytes.subarray(0, limit), overflowed: bytes.length > limit, warning });
    else finish(failed('bad-encoding', `The body is not valid ${label}, as Content-Encoding says`));
  };

  /** Starts the next layer's decoder on its first chunk. */
  function startDecoder(first: Buffer): Transform {
    const decoder = (layers[decoders.length] as (typeof layers)[number])(first[0] ?? 0).on('error', fail);
    if (decoders.push(decoder) === layers.length) decoder.on('data', keep).on('end', end);
    // A pipe holds the outer layer back, which could otherwise fill the memory.
    else decoder.once('end', end).once('data', (chunk) => decoder.off('end', end).pipe(startDecoder(chunk)));
    decoder.write(first);
    return decoder;
  }

  return {
    write(chunk) {
      if (isPlain && isUnusual && length === 0 && chunk.some((byte) => byte < TAB))
        return finish(failed('bad-encoding', `Content-Encoding is "${label}", which no browser decodes`));
      if (isPlain) return keep(chunk);
      if (wireLength < limit) wire.push(chunk);
      wireLength += chunk.length;
      if (decoders[0]) decoders[0].write(chunk);
      else startDecoder(chunk);
    },
    end: () => void (decoders[0] ? decoders[0].end() : end()),
    close,
  };
}
