import { constants } from 'node:zlib';

export const FAST_ZSTD = { params: { [constants.ZSTD_c_compressionLevel]: 1 } };

/**
 * Gives back the memory of what zstd returned, which must not be read again. Left to the garbage collector, a stream of
 * such buffers makes it go through the whole heap several times a second.
 */
export function free(bytes: Buffer): void {
  // A small one may be a part of Node's pool.
  if (bytes.buffer.byteLength > Buffer.poolSize) (bytes.buffer as ArrayBuffer).transfer(0);
}
