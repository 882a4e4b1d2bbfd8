import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  DeleteObjectCommand,
  DeleteObjectsCommand,
  PutObjectCommand,
  paginateListObjectsV2,
  type S3Client,
} from '@aws-sdk/client-s3';
import { Upload } from '@aws-sdk/lib-storage';
import type { ByteRange } from '../model/records.ts';
import type { Blobs, Chunks } from '../store/blobs.ts';
import { statusOf } from './errors.ts';
import { downloadObject } from './s3-download.ts';

const KEY_TAKEN = 412;
/** Another write to the key was under way, and may yet fail. */
const KEY_CONTESTED = 409;
const CONTEST_PAUSE_MS = 50;
/** A larger blob goes in parts, each with the whole of a request's timeout and its own retries. */
const MAX_SINGLE_PUT_BYTES = 8 * 1024 * 1024;
/** Each part is a billed write, and so are the start and the end of an upload in parts. Two at once bound the memory. */
const PARTS = { partSize: 8 * 1024 * 1024, queueSize: 2 };

/** The objects under `prefix`, which ends in a slash. */
export function s3Blobs(client: S3Client, bucket: string, prefix: string): Blobs {
  const at = (key: string): { Bucket: string; Key: string } => ({ Bucket: bucket, Key: prefix + key });

  async function get(key: string, range?: ByteRange): Promise<Buffer | undefined> {
    const body = await downloadObject(client, at(key), range);
    return body && buffer(body);
  }

  async function write(key: string, Body: Uint8Array | string, IfNoneMatch?: '*'): Promise<void> {
    await client.send(new PutObjectCommand({ ...at(key), Body, ContentLength: Buffer.byteLength(Body), IfNoneMatch }));
  }

  async function upload(key: string, chunks: Chunks): Promise<void> {
    await new Upload({ client, ...PARTS, params: { ...at(key), Body: Readable.from(chunks) } }).done();
  }

  async function create(key: string, body: Uint8Array | string): Promise<boolean> {
    try {
      await write(key, body, '*');
      return true;
    } catch (error) {
      if (statusOf(error) === KEY_CONTESTED) return sleep(CONTEST_PAUSE_MS).then(() => create(key, body));
      if (statusOf(error) !== KEY_TAKEN) throw error;
      // The SDK retries a write whose reply was lost, and then meets its own object.
      return (await get(key))?.equals(Buffer.from(body)) ?? false;
    }
  }

  return {
    location: `s3://${bucket}/${prefix}`,
    get,
    create,
    download: (key) => downloadObject(client, at(key)),
    put: (key, body) => (body.length > MAX_SINGLE_PUT_BYTES ? upload(key, [body]) : write(key, body)),
    upload,
    async delete(key) {
      await client.send(new DeleteObjectCommand(at(key)));
    },
    async deleteFolder(folder) {
      const pages = paginateListObjectsV2({ client }, { Bucket: bucket, Prefix: prefix + folder });
      for await (const { Contents = [] } of pages) {
        if (Contents.length === 0) continue;
        const Delete = { Objects: Contents.map(({ Key }) => ({ Key })), Quiet: true };
        const [failure] = (await client.send(new DeleteObjectsCommand({ Bucket: bucket, Delete }))).Errors ?? [];
        if (failure) throw new Error(`Cannot delete ${failure.Key}: ${failure.Message}`);
      }
    },
  };
}
