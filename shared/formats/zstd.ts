import { constants } from 'node:zlib';

export const FAST_ZSTD = { params: { [constants.ZSTD_c_compressionLevel]: 1 } };
