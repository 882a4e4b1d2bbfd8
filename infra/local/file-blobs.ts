import { randomUUID } from 'node:crypto';
import {
  closeSync,
  createReadStream,
  existsSync,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import type { ByteRange } from '../../shared/model/records.ts';
import type { Blobs, Chunks } from '../../shared/store/blobs.ts';
import { DRAFTS_FOLDER } from '../../shared/store/layout.ts';

/** Each read is a hand-over to another thread and back. */
const READ_BYTES = 512 * 1024;

async function writeChunks(path: string, chunks: Chunks): Promise<void> {
  const file = openSync(path, 'w');
  try {
    for await (const chunk of chunks) writeFileSync(file, chunk);
  } finally {
    closeSync(file);
  }
}

/**
 * Blobs as files. The calls are synchronous, since they take less time than the hand-over to a thread would.
 * `create` relies on that, and on the folder's lock: no other process writes a running crawl's blobs.
 */
export function fileBlobs(folder: string): Blobs {
  function pathFor(key: string): string {
    const path = join(folder, key);
    mkdirSync(dirname(path), { recursive: true });
    return path;
  }

  function read(key: string, range?: ByteRange): Buffer | undefined {
    const path = join(folder, key);
    if (!existsSync(path)) return undefined;
    if (!range) return readFileSync(path);
    const [file, bytes] = [openSync(path, 'r'), Buffer.allocUnsafe(range.length)];
    try {
      return bytes.subarray(0, readSync(file, bytes, 0, range.length, range.offset));
    } finally {
      closeSync(file);
    }
  }

  /** Writes a draft and renames it, so that a kill or a full disk never leaves half of a file. */
  async function publish(key: string, write: (draft: string) => Promise<void> | undefined): Promise<void> {
    const draft = pathFor(DRAFTS_FOLDER + randomUUID());
    try {
      const writing = write(draft);
      if (writing) await writing;
      renameSync(draft, pathFor(key));
    } catch (error) {
      rmSync(draft, { force: true });
      throw error;
    }
  }

  const put: Blobs['put'] = (key, body) => publish(key, (draft) => void writeFileSync(draft, body));

  return {
    location: folder,
    get: async (key, range) => read(key, range),
    put,
    async create(key, body) {
      const stored = read(key);
      if (stored) return stored.equals(Buffer.from(body));
      await put(key, body);
      return true;
    },
    async download(key) {
      const path = join(folder, key);
      return statSync(path, { throwIfNoEntry: false }) && createReadStream(path, { highWaterMark: READ_BYTES });
    },
    upload: (key, chunks) => publish(key, (draft) => writeChunks(draft, chunks)),
    delete: async (key) => rmSync(join(folder, key), { force: true }),
    deleteFolder: async (prefix) => rmSync(join(folder, prefix), { recursive: true, force: true }),
  };
}
