// Small data is done in less time than a hand-over to the thread pool takes. Large data goes there, to use another core.
import { promisify } from 'node:util';
import { constants, createGzip, gunzip, gunzipSync, inflateRawSync } from 'node:zlib';
import { Gzip } from 'minizlib';

/** Several times as fast as the default level, for about a fifth more bytes. */
export const FAST_GZIP = { level: constants.Z_BEST_SPEED };

const LARGE_BYTES = 512 * 1024;

/** RFC 1952: the optional parts of a member's header. */
const FLAG = { checksum: 2, extra: 4, name: 8, comment: 16 };
const HEADER_BYTES = 10;
const TRAILER_BYTES = 8;
/** Each costs a decoder of its own. */
const MAX_LENIENT_MEMBERS = 10_000;

export const isGzip = (bytes: Uint8Array): boolean => bytes[0] === 0x1f && bytes[1] === 0x8b;

/** With room for all of its output, zlib needs one trip. */
const roomFor = (bytes: number): { chunkSize: number } => ({ chunkSize: Math.min(bytes, 8 * LARGE_BYTES) });

/** Setting a compressor up takes half as long as a page does, and Node's own `gzipSync` cannot use one twice. */
const compressor = new Gzip({ ...FAST_GZIP, ...roomFor(LARGE_BYTES / 2) });

/** One member, of these parts one after another. */
export function compressNow(...parts: Uint8Array[]): Uint8Array {
  // Each write costs more than copying a page does.
  compressor.write(Buffer.concat(parts));
  compressor.flush(constants.Z_FINISH);
  compressor.reset();
  return compressor.read() as Buffer;
}

export async function compress(...parts: Uint8Array[]): Promise<Uint8Array> {
  const bytes = parts.reduce((sum, { length }) => sum + length, 0);
  if (bytes < LARGE_BYTES) return compressNow(...parts);
  // Joining the parts first would take their memory a second time.
  const gzip = createGzip({ ...FAST_GZIP, ...roomFor(bytes >> 2) });
  for (const part of parts) gzip.write(part);
  return Buffer.concat(await gzip.end().toArray());
}

export async function decompress(data: Uint8Array): Promise<Buffer> {
  // A member ends with its size.
  const size = data.length < TRAILER_BYTES ? 0 : Buffer.from(data.subarray(-4)).readUint32LE();
  const room = roomFor(size + constants.Z_MIN_CHUNK);
  return size < LARGE_BYTES ? gunzipSync(data, room) : promisify(gunzip)(data, room);
}

function afterHeader(member: Buffer): Buffer {
  const flags = member.readUInt8(3);
  let start = HEADER_BYTES;
  if (flags & FLAG.extra) start += 2 + member.readUInt16LE(start);
  if (flags & FLAG.name) start = member.indexOf(0, start) + 1;
  if (flags & FLAG.comment) start = member.indexOf(0, start) + 1;
  if (flags & FLAG.checksum) start += 2;
  return member.subarray(start);
}

type Inflated = { readonly buffer: Buffer; readonly engine: { readonly bytesWritten: number } };

/**
 * Reads gzip without looking at its checksums or at what follows the last member. Node fails on either, and drops its
 * last buffer. Gives nothing if the data itself is damaged, or inflates to more than `maxBytes`.
 */
export function gunzipLeniently(data: Uint8Array, maxBytes: number): Buffer | undefined {
  const members: Buffer[] = [];
  let rest: Buffer = Buffer.from(data.buffer, data.byteOffset, data.length);
  let room = maxBytes;
  try {
    while (isGzip(rest)) {
      const deflated = afterHeader(rest);
      // Node's types do not know what `info` returns.
      const { buffer, engine } = inflateRawSync(deflated, { info: true, maxOutputLength: room }) as unknown as Inflated;
      if (members.push(buffer) > MAX_LENIENT_MEMBERS) return undefined;
      room -= buffer.length;
      rest = deflated.subarray(engine.bytesWritten + TRAILER_BYTES);
    }
  } catch {
    return undefined;
  }
  return members.length > 0 ? Buffer.concat(members) : undefined;
}
