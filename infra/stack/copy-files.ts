// Copies a crawl's files from a stack to a folder. Run again, it goes on from the byte at which it was cut.
import { hash } from 'node:crypto';
import { createWriteStream, statSync } from 'node:fs';
import { mkdir, rename, rm, utimes } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import pMap from 'p-map';
import type { StackFile, StackPorts } from '../../shared/aws/stack.ts';
import { WorkError } from '../../shared/model/errors.ts';

const DOWNLOADS_AT_ONCE = 16;
const PARTIAL_FOLDER = 'data/partial';

/** Render chooses some keys and runs other people's code, so a key must be a plain path before it names a file. */
const PLAIN_PATH = /^(\w[\w-]*\/)*\w[\w.-]*$/;

export const isWarc = ({ key }: StackFile): boolean => key.startsWith('warc/');

export async function listFiles(stack: StackPorts, crawl: string): Promise<StackFile[]> {
  return (await Array.fromAsync(stack.filesOf(crawl))).filter(({ key }) => PLAIN_PATH.test(key));
}

/** A copy is given the time of its original, so one that has since been written at either end is told apart. */
export function isCopied({ key, bytes, modifiedAt }: StackFile, folder: string): boolean {
  const copy = statSync(join(folder, key), { throwIfNoEntry: false });
  return copy?.size === bytes && Math.round(copy.mtimeMs) === modifiedAt.getTime();
}

/** The caller must hold the folder's lock. */
export async function copyFiles(files: readonly StackFile[], folder: string): Promise<void> {
  await mkdir(join(folder, PARTIAL_FOLDER), { recursive: true });
  // After a failure the open downloads end first, so that none writes once the lock is gone.
  const failures: unknown[] = [];
  const copyUnlessFailed = async (file: StackFile): Promise<unknown> =>
    failures.length > 0 || isCopied(file, folder) || copy(file, folder).catch((error) => failures.push(error));
  await pMap(files, copyUnlessFailed, { concurrency: DOWNLOADS_AT_ONCE });
  if (failures.length > 0) throw failures[0];
}

/** For when a download is whole: what is left there belongs to files that have since changed. */
export function removePartialFiles(folder: string): Promise<void> {
  return rm(join(folder, PARTIAL_FOLDER), { recursive: true, force: true });
}

async function copy({ key, bytes, modifiedAt, downloadFrom }: StackFile, folder: string): Promise<void> {
  const partial = join(folder, PARTIAL_FOLDER, hash('sha256', `${key} ${bytes} ${modifiedAt.getTime()}`));
  const offset = statSync(partial, { throwIfNoEntry: false })?.size ?? 0;
  const rest = offset < bytes ? await downloadFrom(offset) : [];
  await pipeline(rest ?? [], createWriteStream(partial, { flags: 'a' }));
  if (statSync(partial).size !== bytes) {
    await rm(partial);
    throw new WorkError(`${key} changed on the stack while it was downloaded. Run the command again.`);
  }
  await utimes(partial, modifiedAt, modifiedAt);
  await mkdir(dirname(join(folder, key)), { recursive: true });
  await rename(partial, join(folder, key));
}
