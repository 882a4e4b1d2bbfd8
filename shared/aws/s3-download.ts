// The SDK retries a request only until its headers have come. This carries a body on after a stall or a reset.
import type { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { GetObjectCommand, NoSuchKey, type S3Client } from '@aws-sdk/client-s3';
import { WorkError } from '../model/errors.ts';
import type { ByteRange } from '../model/records.ts';

/** In a row, without a byte between them. */
const MAX_BREAKS = 5;
const BACKOFF_MS = 50;

interface Response {
  readonly body: Readable;
  readonly length: number;
  readonly etag: string | undefined;
}

/** Undefined if there is no such object. */
export async function downloadObject(
  client: S3Client,
  object: { readonly Bucket: string; readonly Key: string },
  range?: ByteRange,
): Promise<AsyncIterable<Uint8Array> | undefined> {
  async function request(part?: ByteRange, IfMatch?: string): Promise<Response> {
    const Range = part && `bytes=${part.offset}-${part.offset + part.length - 1}`;
    const { Body, ContentLength = 0, ETag } = await client.send(new GetObjectCommand({ ...object, Range, IfMatch }));
    // It can break before it is read, and the reader then hears of it.
    return { body: (Body as Readable).on('error', () => {}), length: ContentLength, etag: ETag };
  }

  async function* chunksOf({ body, length, etag }: Response): AsyncGenerator<Uint8Array> {
    let [received, breaks] = [0, 0];
    for (;;) {
      try {
        for await (const chunk of body) {
          received += chunk.length;
          breaks = 0;
          yield chunk;
        }
        return;
      } catch (cause) {
        // With every byte there, it is the checksum that has failed.
        if (received >= length || ++breaks === MAX_BREAKS) {
          const name = `s3://${object.Bucket}/${object.Key}`;
          throw new WorkError(`Could not download ${name}: ${(cause as Error).message}`, { cause });
        }
      }
      await sleep(BACKOFF_MS * breaks);
      ({ body } = await request({ offset: (range?.offset ?? 0) + received, length: length - received }, etag));
    }
  }

  try {
    return chunksOf(await request(range));
  } catch (error) {
    if (error instanceof NoSuchKey) return undefined;
    throw error;
  }
}
