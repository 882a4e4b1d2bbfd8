// Makes a judged crawl's tables a partition of the stack's Glue tables.
import {
  BatchCreatePartitionCommand,
  BatchDeletePartitionCommand,
  GetTableCommand,
  GlueClient,
  type PartitionError,
  paginateGetPartitions,
} from '@aws-sdk/client-glue';
import { CopyObjectCommand, paginateListObjectsV2, type S3Client } from '@aws-sdk/client-s3';
import pMap from 'p-map';
import { crawlFolder } from '../pipeline/deployment.ts';
import { PARTITIONED_TABLES, partitionFolder, storedName, tableFolder } from '../store/athena/layout.ts';
import type { Table } from '../store/tables/columns.ts';
import { partKeys, readTableParts } from '../store/tables/table-files.ts';
import { CLIENT_CONFIG } from './clients.ts';
import { s3Blobs } from './s3-blobs.ts';

const COPIES_AT_ONCE = 16;
/** The most that Glue deletes in one call. It would create more. */
const PARTITIONS_PER_CALL = 25;
/** Another crawl that ended at the same time was first. */
const ALREADY_DONE = ['AlreadyExistsException', 'EntityNotFoundException'];

/** Copies the files within S3, so that none passes through the function. */
export async function copyTables(s3: S3Client, Bucket: string, crawl: string): Promise<void> {
  const parts = (await readTableParts(s3Blobs(s3, Bucket, crawlFolder(crawl)))) ?? {};
  // An earlier judging may have had more parts.
  const bucket = s3Blobs(s3, Bucket, '');
  await Promise.all(PARTITIONED_TABLES.map((table) => bucket.deleteFolder(partitionFolder(table, crawl))));
  const copies = PARTITIONED_TABLES.flatMap((table) =>
    partKeys(table, parts).map((key, part) => ({
      CopySource: `${Bucket}/${crawlFolder(crawl)}${key}`,
      Key: `${partitionFolder(table, crawl)}${part}.parquet`,
    })),
  );
  await pMap(copies, (copy) => s3.send(new CopyObjectCommand({ Bucket, ...copy })), { concurrency: COPIES_AT_ONCE });
}

/**
 * Gives each table a partition for each crawl that the bucket holds, and no other. That also drops the crawls that have
 * expired, and finds those of a bucket that was attached again.
 */
export async function syncPartitions(s3: S3Client, bucket: string, DatabaseName: string): Promise<void> {
  const glue = new GlueClient(CLIENT_CONFIG);

  async function sync(table: Table): Promise<void> {
    const TableName = storedName(table);
    // In this order, since a crawl that ends meanwhile would otherwise be taken for one that has expired.
    const declared = await declaredCrawls(glue, DatabaseName, TableName);
    const stored = await storedCrawls(s3, bucket, table);
    const { Table: definition } = await glue.send(new GetTableCommand({ DatabaseName, Name: TableName }));

    for (const crawls of inCalls(stored.difference(declared))) {
      const PartitionInputList = crawls.map((crawl) => ({
        Values: [crawl],
        StorageDescriptor: {
          ...definition?.StorageDescriptor,
          Location: `s3://${bucket}/${partitionFolder(table, crawl)}`,
        },
      }));
      check(await glue.send(new BatchCreatePartitionCommand({ DatabaseName, TableName, PartitionInputList })));
    }
    for (const crawls of inCalls(declared.difference(stored))) {
      const PartitionsToDelete = crawls.map((crawl) => ({ Values: [crawl] }));
      check(await glue.send(new BatchDeletePartitionCommand({ DatabaseName, TableName, PartitionsToDelete })));
    }
  }

  await Promise.all(PARTITIONED_TABLES.map(sync)).finally(() => glue.destroy());
}

async function declaredCrawls(client: GlueClient, DatabaseName: string, TableName: string): Promise<Set<string>> {
  const pages = paginateGetPartitions({ client }, { DatabaseName, TableName, ExcludeColumnSchema: true });
  const partitions = (await Array.fromAsync(pages)).flatMap(({ Partitions = [] }) => Partitions);
  return new Set(partitions.flatMap(({ Values = [] }) => Values));
}

async function storedCrawls(client: S3Client, Bucket: string, table: Table): Promise<Set<string>> {
  const pages = paginateListObjectsV2({ client }, { Bucket, Prefix: tableFolder(table), Delimiter: '/' });
  const folders = (await Array.fromAsync(pages)).flatMap(({ CommonPrefixes = [] }) => CommonPrefixes);
  return new Set(folders.flatMap(({ Prefix }) => Prefix?.match(/=([\w-]+)\/$/)?.[1] ?? []));
}

function* inCalls(crawls: ReadonlySet<string>): Iterable<string[]> {
  const left = [...crawls];
  while (left.length > 0) yield left.splice(0, PARTITIONS_PER_CALL);
}

/** Glue answers 200 to a batch of which some items failed. */
function check({ Errors = [] }: { Errors?: PartitionError[] }): void {
  const failure = Errors.find(({ ErrorDetail }) => !ALREADY_DONE.includes(ErrorDetail?.ErrorCode ?? ''));
  if (failure)
    throw new Error(`Glue refused the crawl ${failure.PartitionValues}: ${failure.ErrorDetail?.ErrorMessage}`);
}
