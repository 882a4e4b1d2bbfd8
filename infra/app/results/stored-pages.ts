// Whatever reads a folder's stored pages comes through here, since a download leaves them on its stack.
import type { Blobs } from '../../../shared/store/blobs.ts';
import { readWarcSource } from '../../../shared/store/warc-source.ts';
import { fileBlobs } from '../../local/file-blobs.ts';

/** Before all of them are read. */
export async function fetchStoredPages(folder: string): Promise<void> {
  const source = await readWarcSource(fileBlobs(folder));
  if (source) await (await import('../../stack/warc-files.ts')).downloadWarcFiles(source, folder);
}

/** For a page or two, which are not worth a download of all. */
export async function readStoredPages<T>(folder: string, read: (blobs: Blobs) => Promise<T>): Promise<T> {
  const blobs = fileBlobs(folder);
  const source = await readWarcSource(blobs);
  return source ? (await import('../../stack/warc-files.ts')).readOnStack(source, folder, read) : read(blobs);
}
