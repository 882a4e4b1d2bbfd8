// A CDN writes thousands of small files a day, and waiting for each in turn takes far longer than reading it.
import { pMapIterable } from 'p-map';
import type { LogFile } from './source.ts';

const FILES_AT_ONCE = 32;
/** A larger file is streamed when its turn comes. */
const MAX_BYTES = 8 * 1024 * 1024;

/** The same files in the same order, with the small remote ones already downloaded. */
export function downloadingAhead(files: AsyncIterable<LogFile>): AsyncIterable<LogFile> {
  return pMapIterable(files, downloaded, { concurrency: FILES_AT_ONCE });
}

async function downloaded(file: LogFile): Promise<LogFile> {
  if ((file.remoteBytes ?? Infinity) > MAX_BYTES) return file;
  const chunks = await Array.fromAsync(file.open());
  return {
    name: file.name,
    // The file is remembered for comparisons with later ones, and its bytes must not be.
    async *open() {
      yield* chunks.length > 0 ? chunks.splice(0) : file.open();
    },
  };
}
