// The entry `botsight/cdk`.
import { CfnOutput } from 'aws-cdk-lib';
import type { ITable } from 'aws-cdk-lib/aws-dynamodb';
import type { IVpc } from 'aws-cdk-lib/aws-ec2';
import { type IManagedPolicy, ManagedPolicy } from 'aws-cdk-lib/aws-iam';
import { Alias } from 'aws-cdk-lib/aws-kms';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import { type ITopic, Topic } from 'aws-cdk-lib/aws-sns';
import { EmailSubscription } from 'aws-cdk-lib/aws-sns-subscriptions';
import { Construct } from 'constructs';
import type { StackConfigInput } from '../../shared/model/stack-config.ts';
import { OUTPUTS, queueVariable } from '../../shared/pipeline/deployment.ts';
import { type Stage, TOPOLOGY } from '../../shared/pipeline/topology.ts';
import { byStage } from './by-stage.ts';
import { loadConfig } from './load-config.ts';
import { addMonitoring } from './monitoring.ts';
import { configuredVpc } from './network.ts';
import { operatorPermissions, type Resources, stagePermissions, vpcPermissions } from './permissions.ts';
import { addRules } from './rules.ts';
import { stageFunction } from './stage-function.ts';
import { frontierTable, resultsBucket, stageQueues } from './storage.ts';
import { waiveNagRules } from './waivers.ts';

export interface BotsightProps {
  /** The path of a YAML or JSON file, or what such a file would hold. Without it there are no schedules. */
  readonly config?: string | StackConfigInput;
  /** Runs fetch and render in this VPC's private subnets, in place of any that the config names. */
  readonly vpc?: IVpc;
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

  constructor(scope: Construct, id: string, props: BotsightProps = {}) {
    super(scope, id);
    const { config, deployment } = loadConfig(props.config ?? {});
    const vpc = props.vpc ?? (config.vpc ? configuredVpc(this, config.vpc) : undefined);
    const chromiumIn = config.chromiumIn ?? (deploysToLocalStack() ? 'package' : 'layer');

    this.bucket = resultsBucket(this, config.retentionDays);
    this.table = frontierTable(this);
    const masterKey = Alias.fromAliasName(this, 'SnsKey', 'alias/aws/sns');
    this.digests = new Topic(this, 'Digests', { masterKey, enforceSSL: true });
    const queues = byStage((stage) => stageQueues(this, stage));
    const resources: Resources = { bucket: this.bucket, table: this.table, digests: this.digests, queues };

    const functions = byStage((stage) => {
      const ownVpc = stage === 'fetch' || stage === 'render' ? vpc : undefined;
      return stageFunction(this, stage, {
        queue: queues[stage].queue,
        // Only discover starts crawls, and a schedule's URL list can be large.
        deployment: stage === 'discover' ? deployment : { ...deployment, schedules: [] },
        environment: environmentOf(stage, resources),
        permissions: [...stagePermissions(stage, resources, config), ...(ownVpc ? vpcPermissions() : [])],
        chromiumIn,
        vpc: ownVpc,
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

function environmentOf(stage: Stage, { bucket, table, queues, digests }: Resources): Record<string, string> {
  return {
    BOTSIGHT_BUCKET: bucket.bucketName,
    ...Object.fromEntries(TOPOLOGY[stage].sendsTo.map((to) => [queueVariable(to), queues[to].queue.queueUrl])),
    ...(stage === 'discover' && { BOTSIGHT_TABLE: table.tableName }),
    ...(stage === 'discover' && { BOTSIGHT_DIGEST_TOPIC: digests.topicArn }),
  };
}

/** Its free edition accepts layers but does not apply them. */
function deploysToLocalStack(): boolean {
  return /localstack|:4566\b/.test(process.env.AWS_ENDPOINT_URL ?? '');
}
