// The entry `botsight/cdk`.
import { CfnOutput } from 'aws-cdk-lib';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import type { ISecurityGroup, IVpc, SubnetSelection } from 'aws-cdk-lib/aws-ec2';
import { type IManagedPolicy, ManagedPolicy } from 'aws-cdk-lib/aws-iam';
import { Alias, type IKey } from 'aws-cdk-lib/aws-kms';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import { type ITopic, Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import { Construct } from 'constructs';
import { DEFAULT_ATHENA, type StackConfigInput } from '../../shared/model/stack-config.ts';
import { OUTPUTS, queueVariable } from '../../shared/pipeline/deployment.ts';
import { type Stage, TOPOLOGY } from '../../shared/pipeline/topology.ts';
import { addAthena } from './athena.ts';
import { trendPermissions } from './athena-permissions.ts';
import { byStage } from './by-stage.ts';
import { loadConfig } from './load-config.ts';
import { deploysToLocalStack } from './localstack.ts';
import { addMonitoring } from './monitoring.ts';
import { addNetwork } from './network.ts';
import { operatorPermissions, type Resources, stagePermissions, vpcPermissions } from './permissions.ts';
import { addRules } from './rules.ts';
import { stageFunction } from './stage-function.ts';
import { addStorage, stageQueues } from './storage.ts';
import { waiveNagRules } from './waivers.ts';

/** Each resource here takes the place of one that the config names. */
export interface BotsightProps {
  /** The path of a YAML or JSON file, or what such a file would hold. Without it there are no schedules. */
  readonly config?: string | StackConfigInput;
  /** Holds the results. Its lifecycle rules are yours to set. */
  readonly bucket?: IBucket;
  /** Holds the frontier and the list of crawls. Its keys are the strings `pk` and `sk`. */
  readonly table?: ITable;
  /** Encrypts the bucket, the table, the digests and Athena's results. */
  readonly kmsKey?: IKey;
  /** Runs fetch and render in this VPC. */
  readonly vpc?: IVpc;
  /** By default, the VPC's private subnets. */
  readonly vpcSubnets?: SubnetSelection;
  /** By default, a new group for each function, which lets everything out and nothing in. */
  readonly securityGroups?: ISecurityGroup[];
}

/** The whole pipeline. The command finds it by the stack's outputs, so a stack can hold only one. */
export class Botsight extends Construct {
  readonly bucket: IBucket;
  readonly table: ITable;
  readonly functions: Readonly<Record<Stage, IFunction>>;
  /** Carries one message for each finished crawl. */
  readonly digests: ITopic;
  readonly alarms: ITopic;
  /** Attach it to whoever runs the command with `--stack`. */
  readonly operatorPolicy: IManagedPolicy;
  /** Attach it to whoever queries with Athena, unless that is switched off. */
  readonly analystPolicy: IManagedPolicy | undefined;

  constructor(scope: Construct, id: string, props: BotsightProps = {}) {
    super(scope, id);
    const { config, deployment } = loadConfig(props.config ?? {});
    const network = addNetwork(this, config, props);
    // LocalStack's free edition accepts layers but does not apply them, and has no Athena.
    const onLocalStack = deploysToLocalStack();
    const {
      chromiumIn = onLocalStack ? 'package' : 'layer',
      athena: athenaConfig = onLocalStack ? null : DEFAULT_ATHENA,
    } = config;

    const storage = addStorage(this, config, { bucket: props.bucket, table: props.table, key: props.kmsKey });
    this.bucket = storage.bucket;
    this.table = storage.table;
    const athena = athenaConfig ? addAthena(this, storage, athenaConfig) : undefined;
    this.analystPolicy = athena?.analystPolicy;
    const masterKey = storage.key ?? Alias.fromAliasName(this, 'SnsKey', 'alias/aws/sns');
    this.digests = new Topic(this, 'Digests', { masterKey, enforceSSL: true });
    const queues = byStage((stage) => stageQueues(this, stage));
    const resources: Resources = { ...storage, digests: this.digests, queues };

    const functions = byStage((stage) => {
      const ownNetwork = stage === 'fetch' || stage === 'render' ? network : undefined;
      return stageFunction(this, stage, {
        queue: queues[stage].queue,
        // Only discover starts crawls, and a schedule's URL list can be large.
        deployment: stage === 'discover' ? deployment : { ...deployment, schedules: [] },
        environment: environmentOf(stage, resources, athena?.name),
        permissions: [
          ...stagePermissions(stage, resources, config),
          ...(ownNetwork ? vpcPermissions() : []),
          ...(stage === 'verify' ? trendPermissions(storage, athena?.name) : []),
        ],
        chromiumIn,
        network: ownNetwork,
      });
    });

    this.functions = functions;

    const schedules = addRules(this, resources, config);
    // A new rate(...) rule fires at once. Functions that still had the last deploy's config would drop that run.
    for (const rule of schedules.values()) rule.node.addDependency(...Object.values(this.functions));
    this.alarms = addMonitoring(this, { queues, functions, schedules });
    for (const topic of [this.digests, this.alarms]) {
      for (const address of config.email) topic.addSubscription(new EmailSubscription(address));
    }
    this.operatorPolicy = new ManagedPolicy(this, 'Operator', { statements: operatorPermissions(resources) });

    const outputs = {
      [OUTPUTS.bucket]: this.bucket.bucketName,
      [OUTPUTS.table]: this.table.tableName,
      [OUTPUTS.discoverQueue]: queues.discover.queue.queueUrl,
      [OUTPUTS.retentionDays]: String(config.retentionDays),
      [OUTPUTS.operatorPolicy]: this.operatorPolicy.managedPolicyArn,
      [OUTPUTS.digests]: this.digests.topicArn,
      [OUTPUTS.alarms]: this.alarms.topicArn,
    };
    for (const [key, value] of Object.entries(outputs)) new CfnOutput(this, key, { key, value });
    waiveNagRules(this);
  }
}

function environmentOf(
  stage: Stage,
  { bucket, table, queues, digests }: Resources,
  database: string | undefined,
): Record<string, string> {
  return {
    BOTSIGHT_BUCKET: bucket.bucketName,
    ...Object.fromEntries(TOPOLOGY[stage].sendsTo.map((to) => [queueVariable(to), queues[to].queue.queueUrl])),
    ...(stage === 'discover' && { BOTSIGHT_TABLE: table.tableName }),
    ...(stage === 'discover' && { BOTSIGHT_DIGEST_TOPIC: digests.topicArn }),
    ...(stage === 'verify' && database && { BOTSIGHT_DATABASE: database }),
  };
}
