import { Duration, RemovalPolicy, Size, Stack } from 'aws-cdk-lib';
import { type PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Function as Lambda, RecursiveLoop, Runtime } from 'aws-cdk-lib/aws-lambda';
import { SqsEventSource } from 'aws-cdk-lib/aws-lambda-event-sources';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import type { IQueue } from 'aws-cdk-lib/aws-sqs';
import { Construct } from 'constructs';
import type { StackConfig } from '../../shared/model/stack-config.ts';
import type { Deployment, Variable } from '../../shared/pipeline/deployment.ts';
import { type Stage, TOPOLOGY } from '../../shared/pipeline/topology.ts';
import { CHROMIUM_FOLDERS, chromiumLayer, stageCode } from './code.ts';
import { architectureOf } from './localstack.ts';
import type { Network } from './network.ts';

interface StageFunctionProps {
  readonly queue: IQueue;
  readonly deployment: Deployment;
  readonly environment: Partial<Record<Variable, string>>;
  /** Besides reading its queue and logging. */
  readonly permissions: readonly PolicyStatement[];
  readonly chromiumIn: NonNullable<StackConfig['chromiumIn']>;
  readonly network: Network | undefined;
}

/** One stage as a Lambda on its queue, with a role of its own. */
export function stageFunction(parent: Construct, stage: Stage, props: StageFunctionProps): Lambda {
  const { queue, deployment, environment, permissions, chromiumIn, network } = props;
  const { timeoutSeconds } = TOPOLOGY[stage];
  const { memoryMb, workers } = deployment.stages[stage];
  const scope = new Construct(parent, stage);
  const renders = stage === 'render';

  const role = new Role(scope, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
  const logGroup = new LogGroup(scope, 'Logs', {
    retention: RetentionDays.ONE_MONTH,
    removalPolicy: RemovalPolicy.DESTROY,
  });
  logGroup.grantWrite(role);
  for (const statement of permissions) role.addToPolicy(statement);

  const lambda = new Lambda(scope, 'Function', {
    description: `botsight's ${stage} stage`,
    runtime: Runtime.NODEJS_24_X,
    architecture: architectureOf(stage),
    code: stageCode(scope, stage, deployment, renders && chromiumIn === 'package'),
    handler: 'handler.handler',
    memorySize: memoryMb,
    timeout: Duration.seconds(timeoutSeconds),
    // The stages prompt each other in a circle, which Lambda would cut after 16 turns. The crawl's budgets end it.
    recursiveLoop: RecursiveLoop.ALLOW,
    environment: { ...environment, ...TOPOLOGY[stage].variables, POWERTOOLS_SERVICE_NAME: Stack.of(scope).stackName },
    ...(renders && { ephemeralStorageSize: Size.gibibytes(2) }),
    role,
    logGroup,
    ...network,
  });
  if (renders) lambda.addEnvironment('BOTSIGHT_CHROMIUM_PACK', CHROMIUM_FOLDERS[chromiumIn]);
  if (renders && chromiumIn === 'layer') lambda.addLayers(chromiumLayer(scope));
  // A fetch mostly waits for its host, so a worker takes those that have queued up while all were busy, and runs them together.
  const batchSize = stage === 'fetch' ? 10 : 1;
  // Unlike reserved concurrency, this cap fits any account.
  lambda.addEventSource(
    new SqsEventSource(queue, { batchSize, maxConcurrency: workers, reportBatchItemFailures: true }),
  );
  return lambda;
}
