// A deployed stack, as the command sees it.
import { CloudFormationClient, DescribeStacksCommand } from '@aws-sdk/client-cloudformation';
import { paginateListObjectsV2 } from '@aws-sdk/client-s3';
import { UsageError } from '../model/errors.ts';
import { crawlFolder, OUTPUTS } from '../pipeline/deployment.ts';
import type { ExpiringPorts } from '../pipeline/retention.ts';
import { CLIENT_CONFIG, dynamoClient, s3Client, sqsClient } from './clients.ts';
import { dynamoTable } from './dynamo-table.ts';
import { explainAwsError } from './errors.ts';
import { s3Blobs } from './s3-blobs.ts';
import { downloadObject } from './s3-download.ts';
import { sqsQueue } from './sqs-queue.ts';

export interface StackFile {
  readonly key: string;
  readonly bytes: number;
  readonly modifiedAt: Date;
  /** Undefined if it has gone since it was listed. */
  downloadFrom(offset: number): Promise<AsyncIterable<Uint8Array> | undefined>;
}

export interface StackPorts extends ExpiringPorts {
  /** Everything in a crawl's folder. */
  filesOf(crawl: string): AsyncIterable<StackFile>;
}

export async function connectToStack(name: string): Promise<StackPorts> {
  const output = await outputsOf(name);
  const s3 = s3Client();
  const Bucket = output(OUTPUTS.bucket);
  return {
    retentionDays: Number(output(OUTPUTS.retentionDays)),
    table: dynamoTable(dynamoClient(), output(OUTPUTS.table)),
    blobs: (crawl) => s3Blobs(s3, Bucket, crawlFolder(crawl)),
    // The command prompts no other stage.
    queue: sqsQueue(sqsClient(), () => output(OUTPUTS.discoverQueue)),
    async *filesOf(crawl) {
      const Prefix = crawlFolder(crawl);
      for await (const { Contents = [] } of paginateListObjectsV2({ client: s3 }, { Bucket, Prefix })) {
        yield* Contents.map(({ Key = '', Size: bytes = 0, LastModified = new Date(0) }) => ({
          key: Key.slice(Prefix.length),
          bytes,
          modifiedAt: LastModified,
          downloadFrom: (offset: number) =>
            downloadObject(s3, { Bucket, Key }, offset > 0 ? { offset, length: bytes - offset } : undefined),
        }));
      }
    },
  };
}

/** `explainAwsError`, for a call that the command makes to a stack. */
export function explainStackError(error: unknown): unknown {
  return explainAwsError(error, `Attach the policy that the stack's output ${OUTPUTS.operatorPolicy} names.`);
}

async function outputsOf(StackName: string): Promise<(key: string) => string> {
  const client = new CloudFormationClient(CLIENT_CONFIG);
  const { Stacks } = await client.send(new DescribeStacksCommand({ StackName })).catch(async (error: Error) => {
    if (error.name !== 'ValidationError') throw error;
    const advice = 'Check the name, AWS_REGION and AWS_PROFILE, or deploy it with: npx cdk deploy';
    throw new UsageError(`There is no stack named ${StackName} in ${await client.config.region()}. ${advice}`);
  });
  return (key) => {
    const value = Stacks?.[0]?.Outputs?.find(({ OutputKey }) => OutputKey === key)?.OutputValue;
    if (!value) throw new UsageError(`${StackName} is not a botsight stack, or has not finished deploying.`);
    return value;
  };
}
