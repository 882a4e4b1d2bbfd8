import { ListObjectsV2Command, type ListObjectsV2Request } from '@aws-sdk/client-s3';
import { nameToSkipTo } from '../logs/dated-names.ts';
import type { LogFile, LogSource } from '../logs/source.ts';
import { UsageError } from '../model/errors.ts';
import { s3Client } from './clients.ts';
import { explainAwsError } from './errors.ts';
import { downloadObject } from './s3-download.ts';

/** The objects whose keys begin as `s3://bucket/prefix` does. */
export function s3LogSource(url: string): LogSource {
  const [, bucket = '', prefix] = /^s3:\/\/([^/]+)\/?(.*)$/s.exec(url) ?? [];
  if (!bucket) throw new UsageError(`${url} names no bucket. Write it as s3://bucket/prefix`);
  const root = `s3://${bucket}/`;
  const client = s3Client();
  const explain = (error: unknown): unknown =>
    explainAwsError(error, `Reading ${url} needs s3:ListBucket and s3:GetObject.`);

  async function* download(key: string): AsyncGenerator<Uint8Array> {
    try {
      // A file that has expired since it was listed is skipped as an empty one.
      yield* (await downloadObject(client, { Bucket: bucket, Key: key })) ?? [];
    } catch (error) {
      throw explain(error);
    }
  }

  return async function* (modifiedSince = 0, after): AsyncGenerator<LogFile> {
    let position: Pick<ListObjectsV2Request, 'StartAfter' | 'ContinuationToken'> = {
      StartAfter: after?.slice(root.length),
    };
    try {
      for (;;) {
        const page = await client.send(new ListObjectsV2Command({ Bucket: bucket, Prefix: prefix, ...position }));
        for (const { Key: key = '', Size, LastModified } of page.Contents ?? []) {
          if (Size && Number(LastModified) >= modifiedSince)
            yield { name: root + key, remoteBytes: Size, open: () => download(key) };
        }
        if (!page.IsTruncated) return;
        const last = page.Contents?.at(-1);
        const StartAfter = nameToSkipTo(last?.Key ?? '', Number(last?.LastModified), modifiedSince);
        position = StartAfter ? { StartAfter } : { ContinuationToken: page.NextContinuationToken };
      }
    } catch (error) {
      throw explain(error);
    }
  };
}
