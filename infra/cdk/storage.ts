import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import { AttributeType, BillingMode, type ITable, Table } from 'aws-cdk-lib/aws-dynamodb';
import { type IKey, Key } from 'aws-cdk-lib/aws-kms';
import { BlockPublicAccess, Bucket, BucketEncryption, type IBucket } from 'aws-cdk-lib/aws-s3';
import { Queue, QueueEncryption } from 'aws-cdk-lib/aws-sqs';
import type { Construct } from 'constructs';
import type { StackConfig } from '../../shared/model/stack-config.ts';
import { CRAWLS_FOLDER } from '../../shared/pipeline/deployment.ts';
import { type Stage, TOPOLOGY } from '../../shared/pipeline/topology.ts';
import { ATHENA_FOLDER } from '../../shared/store/athena/layout.ts';

/** As AWS advises, so that a message outlasts throttled attempts. The sweep picks up lost work sooner. */
const TIMEOUTS_A_VISIBILITY = 6;

export interface Storage {
  readonly bucket: IBucket;
  readonly table: ITable;
  /** The user's own key. Without one, AWS's keys encrypt everything. */
  readonly key: IKey | undefined;
}

/** Takes each resource from `given`, else from the config, and else makes it. */
export function addStorage(scope: Construct, config: StackConfig, given: Partial<Storage>): Storage {
  const { bucket, table, kmsKey, retentionDays } = config;
  const key = given.key ?? (kmsKey ? Key.fromKeyArn(scope, 'Key', kmsKey) : undefined);
  return {
    key,
    bucket:
      given.bucket ??
      (bucket ? Bucket.fromBucketName(scope, 'Results', bucket) : resultsBucket(scope, retentionDays, key)),
    table: given.table ?? (table ? Table.fromTableName(scope, 'Frontier', table) : frontierTable(scope, key)),
  };
}

/** When the stack is destroyed, but not when its first deploy fails. */
const KEPT = RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE;

function resultsBucket(scope: Construct, retentionDays: number, key: IKey | undefined): Bucket {
  const bucket = new Bucket(scope, 'Results', {
    // Without a bucket key, KMS would charge for every object that is read or written.
    ...(key ? { encryptionKey: key, bucketKeyEnabled: true } : { encryption: BucketEncryption.S3_MANAGED }),
    blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
    enforceSSL: true,
    removalPolicy: KEPT,
    lifecycleRules: [
      { abortIncompleteMultipartUploadAfter: Duration.days(1) },
      ...[CRAWLS_FOLDER, ATHENA_FOLDER].map((prefix) => ({ prefix, expiration: Duration.days(retentionDays) })),
    ],
  });
  // A bucket that is kept should go on demanding TLS.
  bucket.policy?.applyRemovalPolicy(KEPT);
  return bucket;
}

/** Besides the frontier it holds the list of crawls, without which the command cannot find those in the bucket. */
function frontierTable(scope: Construct, encryptionKey: IKey | undefined): Table {
  return new Table(scope, 'Frontier', {
    partitionKey: { name: 'pk', type: AttributeType.STRING },
    sortKey: { name: 'sk', type: AttributeType.STRING },
    billingMode: BillingMode.PAY_PER_REQUEST,
    pointInTimeRecoverySpecification: { pointInTimeRecoveryEnabled: true },
    encryptionKey,
    removalPolicy: KEPT,
  });
}

export interface StageQueues {
  readonly queue: Queue;
  readonly deadLetters: Queue;
}

export function stageQueues(scope: Construct, stage: Stage): StageQueues {
  const { timeoutSeconds, maxReceives } = TOPOLOGY[stage];
  const secure = { encryption: QueueEncryption.SQS_MANAGED, enforceSSL: true };
  const deadLetters = new Queue(scope, `${stage}DeadLetters`, { ...secure, retentionPeriod: Duration.days(14) });
  const queue = new Queue(scope, `${stage}Queue`, {
    ...secure,
    visibilityTimeout: Duration.seconds(timeoutSeconds * TIMEOUTS_A_VISIBILITY),
    deadLetterQueue: { queue: deadLetters, maxReceiveCount: maxReceives },
  });
  return { queue, deadLetters };
}
