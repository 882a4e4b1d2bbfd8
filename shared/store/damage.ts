// botsight writes each file whole or not at all, but a copy can be cut short, and so can a file after a power cut.
import { UsageError } from '../model/errors.ts';
import type { Blobs } from './blobs.ts';
import { KEYS } from './layout.ts';

/** Whether the error is that of JSON or zlib on bad bytes, as opposed to the store's. */
export function isBadData(error: unknown): boolean {
  return (
    error instanceof SyntaxError || (error instanceof Error && 'code' in error && /^(Z|ZSTD)_/.test(`${error.code}`))
  );
}

export function damageError(
  { location }: Pick<Blobs, 'location'>,
  key: string,
  fault = 'is damaged or cut short',
): UsageError {
  const isFact = /^(data|warc)\//.test(key) && key !== KEYS.live;
  const remedy = isFact
    ? 'Copy or download the folder again, or crawl afresh.'
    : `Delete it, and rebuild the results with: botsight report ${location}`;
  return new UsageError(`${location.replace(/\/$/, '')}/${key} ${fault}. ${remedy}`);
}

export const missingDraftError = (key: string): Error =>
  new Error(`${key} was deleted while the crawl was being judged`);
