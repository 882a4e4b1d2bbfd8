// Who may do what. Actions are spelled out because CDK's grant methods allow more, such as deleting.
import { ArnFormat, Stack } from 'aws-cdk-lib';
import { Effect, PolicyStatement } from 'aws-cdk-lib/aws-iam';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import type { ITopic } from 'aws-cdk-lib/aws-sns';
import type { StackConfig } from '../../shared/model/stack-config.ts';
import { crawlFolder, LOGS_FOLDER } from '../../shared/pipeline/deployment.ts';
import { STAGE_RIGHTS, type Stage, TOPOLOGY } from '../../shared/pipeline/topology.ts';
import { KEYS } from '../../shared/store/layout.ts';
import type { StageQueues, Storage } from './storage.ts';

export interface Resources extends Storage {
  readonly queues: Readonly<Record<Stage, StageQueues>>;
  readonly digests: ITopic;
}

export const WRITE = ['s3:PutObject', 's3:AbortMultipartUpload'];
const USE_TABLE = ['dynamodb:GetItem', 'dynamodb:Query', 'dynamodb:PutItem', 'dynamodb:DeleteItem'];

export const allow = (actions: string[], resources: string[]): PolicyStatement =>
  new PolicyStatement({ actions, resources });

const inCrawls = (bucket: IBucket, keys: string[]): string[] =>
  keys.map((key) => bucket.arnForObjects(crawlFolder('*') + key));

/** Without the right to list, S3 answers 403 for a missing key. */
const readCrawls = (bucket: IBucket): PolicyStatement[] => [
  allow(['s3:GetObject'], inCrawls(bucket, ['*'])),
  allow(['s3:ListBucket'], [bucket.bucketArn]),
];

/** Only through the services that hold the stack's data, since the key may protect other things too. */
export function useKey({ bucket, key }: Storage): PolicyStatement[] {
  if (!key) return [];
  const { region } = Stack.of(bucket);
  const services = ['s3', 'dynamodb', 'sns', 'secretsmanager'].map((name) => `${name}.${region}.amazonaws.com`);
  const conditions = { StringEquals: { 'kms:ViaService': services } };
  return [
    new PolicyStatement({ actions: ['kms:Decrypt', 'kms:GenerateDataKey*'], resources: [key.keyArn], conditions }),
  ];
}

function changeCrawls(bucket: IBucket, stage: Stage): PolicyStatement[] {
  const allowUnder = (actions: string[], prefixes: readonly string[]): PolicyStatement[] => {
    const keys = prefixes.map((prefix) => `${prefix}*`);
    return keys.length > 0 ? [allow(actions, inCrawls(bucket, keys))] : [];
  };
  const rights = STAGE_RIGHTS[stage];
  return [...allowUnder(WRITE, rights.write), ...allowUnder(['s3:DeleteObject'], rights.delete)];
}

export function stagePermissions(stage: Stage, resources: Resources, config: StackConfig): PolicyStatement[] {
  const { bucket, table, queues, digests } = resources;
  const stack = Stack.of(bucket);
  const own: Record<Stage, PolicyStatement[]> = {
    discover: [allow(USE_TABLE, [table.tableArn]), allow(['sns:Publish'], [digests.topicArn])],
    fetch: readSecrets(stack, config),
    render: readSecrets(stack, config),
    verify: analyzeLogs(bucket, config),
  };
  const targets = TOPOLOGY[stage].sendsTo.map((to) => queues[to].queue.queueArn);
  return [
    ...readCrawls(bucket),
    ...changeCrawls(bucket, stage),
    allow(['sqs:SendMessage'], targets),
    ...own[stage],
    ...useKey(resources),
  ];
}

/** What the command needs for `--stack`. */
export function operatorPermissions(resources: Resources): PolicyStatement[] {
  const { bucket, table, queues } = resources;
  const stack = Stack.of(bucket);
  // The command asks by name, so this is not narrowed to the stack's id.
  const byName = stack.formatArn({
    service: 'cloudformation',
    resource: 'stack',
    resourceName: `${stack.stackName}/*`,
  });
  return [
    allow(['cloudformation:DescribeStacks'], [byName]),
    ...readCrawls(bucket),
    allow(WRITE, inCrawls(bucket, [KEYS.plan, KEYS.list])),
    allow(USE_TABLE, [table.tableArn]),
    allow(['sqs:SendMessage'], [queues.discover.queue.queueArn]),
    ...useKey(resources),
  ];
}

/** Lambda uses the function's role to join a VPC. The second statement keeps the function's own code from doing so. */
export function vpcPermissions(): PolicyStatement[] {
  const actions = [
    'CreateNetworkInterface',
    'DeleteNetworkInterface',
    'DescribeNetworkInterfaces',
    'DescribeSubnets',
    'AssignPrivateIpAddresses',
    'UnassignPrivateIpAddresses',
  ].map((action) => `ec2:${action}`);
  const fromFunctionCode = { Null: { 'lambda:SourceFunctionArn': 'false' } };
  return [
    allow(actions, ['*']),
    new PolicyStatement({ effect: Effect.DENY, actions, resources: ['*'], conditions: fromFunctionCode }),
  ];
}

function readSecrets(stack: Stack, { secrets, crawls }: StackConfig): PolicyStatement[] {
  const names = new Set([...secrets, ...crawls.flatMap(({ secret }) => secret ?? [])]);
  const secret = { service: 'secretsmanager', resource: 'secret', arnFormat: ArnFormat.COLON_RESOURCE_NAME };
  // A secret's ARN is its name and six random characters.
  const arns = [...names].map((name) =>
    name.startsWith('arn:') ? name : stack.formatArn({ ...secret, resourceName: `${name}-??????` }),
  );
  return arns.length > 0 ? [allow(['secretsmanager:GetSecretValue'], arns)] : [];
}

function analyzeLogs(results: IBucket, { logs }: StackConfig): PolicyStatement[] {
  if (!logs) return [];
  const source = `arn:${Stack.of(results).partition}:s3:::${logs.bucket}`;
  const underPrefix = { StringLike: { 's3:prefix': `${logs.prefix}*` } };
  return [
    new PolicyStatement({ actions: ['s3:ListBucket'], resources: [source], conditions: underPrefix }),
    allow(['s3:GetObject'], [`${source}/${logs.prefix}*`]),
    allow(['s3:GetObject', ...WRITE], [results.arnForObjects(`${LOGS_FOLDER}*`)]),
  ];
}
