// The WARC files that a download has left on its stack.
import { connectToStack, explainStackError, type StackPorts } from '../../shared/aws/stack.ts';
import { UsageError, WorkError } from '../../shared/model/errors.ts';
import type { Blobs } from '../../shared/store/blobs.ts';
import { KEYS } from '../../shared/store/layout.ts';
import { WARC_SOURCE, type WarcSource } from '../../shared/store/warc-source.ts';
import { fileBlobs } from '../local/file-blobs.ts';
import { takeFolder } from '../local/folder.ts';
import { copyFiles, isWarc, listFiles, removePartialFiles } from './copy-files.ts';

export function downloadWarcFiles(source: WarcSource, folder: string): Promise<void> {
  return atSource(source, folder, async (stack) => {
    using _lock = takeFolder(folder);
    await copyFiles((await listFiles(stack, source.crawl)).filter(isWarc), folder);
    await removePartialFiles(folder);
    await fileBlobs(folder).delete(WARC_SOURCE);
  });
}

/** For a few records, which are read where they are. */
export function readOnStack<T>(source: WarcSource, folder: string, read: (blobs: Blobs) => Promise<T>): Promise<T> {
  return atSource(source, folder, (stack) => read(stack.blobs(source.crawl)));
}

async function atSource<T>(source: WarcSource, folder: string, work: (stack: StackPorts) => Promise<T>): Promise<T> {
  try {
    const stack = await connectToStack(source.stack);
    // The plan is a crawl's oldest file, and so the first to expire.
    if (!(await stack.blobs(source.crawl).get(KEYS.plan)))
      throw new UsageError(`The stack no longer has the crawl ${source.crawl}. Its retentionDays may have removed it.`);
    return await work(stack);
  } catch (error) {
    const cause = explainStackError(error);
    if (!(cause instanceof UsageError || cause instanceof WorkError)) throw cause;
    const need = `This needs the stored pages of ${folder}, which were left on the stack ${source.stack}.`;
    throw new UsageError(`${need} ${cause.message}`, { cause });
  }
}
