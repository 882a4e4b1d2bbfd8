import { Duration, Stack } from 'aws-cdk-lib';
import {
  Alarm,
  type AlarmProps,
  Dashboard,
  GraphWidget,
  type IMetric,
  LogQueryWidget,
  MathExpression,
  Metric,
  TreatMissingData,
} from 'aws-cdk-lib/aws-cloudwatch';
import { SnsAction } from 'aws-cdk-lib/aws-cloudwatch-actions';
import type { IRule } from 'aws-cdk-lib/aws-events';
import { PolicyStatement, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import type { Function as Lambda } from 'aws-cdk-lib/aws-lambda';
import { Topic } from 'aws-cdk-lib/aws-sns';
import type { Construct } from 'constructs';
import { METRIC_NAMESPACE, type MetricName, type Variable } from '../../shared/pipeline/deployment.ts';
import { STAGES, type Stage, TOPOLOGY } from '../../shared/pipeline/topology.ts';
import type { Resources } from './permissions.ts';

/** Longer than the slowest stage takes to time out and be tried again. */
const STALLED_AFTER = Duration.minutes(45);

interface Watched extends Pick<Resources, 'queues'> {
  readonly functions: Readonly<Record<Stage, Lambda>>;
  readonly schedules: ReadonlyMap<string, IRule>;
}

/** Adds the alarms and the dashboard, and returns the topic that the alarms go to. */
export function addMonitoring(scope: Construct, watched: Watched): Topic {
  const topic = alarmTopic(scope);
  // An alarm cannot carry a cause, so discover publishes that itself.
  watched.functions.discover.addEnvironment('BOTSIGHT_ALARM_TOPIC' satisfies Variable, topic.topicArn);
  topic.grantPublish(watched.functions.discover);
  const onceIsEnough = { threshold: 1, evaluationPeriods: 1, treatMissingData: TreatMissingData.NOT_BREACHING };
  for (const [id, props] of Object.entries(alarmsOf(scope, watched))) {
    new Alarm(scope, id, { ...onceIsEnough, ...props }).addAlarmAction(new SnsAction(topic));
  }
  const graphs = Object.entries(graphsOf(scope, watched)).map(
    ([title, left]) => new GraphWidget({ title, left, width: 8 }),
  );
  new Dashboard(scope, 'Dashboard', { widgets: [graphs, [latestErrors(watched)]] });
  return topic;
}

/** Not encrypted at rest: CloudWatch cannot use the key that AWS manages. */
function alarmTopic(scope: Construct): Topic {
  const topic = new Topic(scope, 'Alarms', { enforceSSL: true });
  // The policy that demands TLS replaces the default one, which would have let CloudWatch in.
  topic.addToResourcePolicy(
    new PolicyStatement({
      principals: [new ServicePrincipal('cloudwatch.amazonaws.com')],
      actions: ['sns:Publish'],
      resources: [topic.topicArn],
      conditions: { StringEquals: { 'aws:SourceAccount': Stack.of(scope).account } },
    }),
  );
  return topic;
}

function ownMetric(scope: Construct, metricName: MetricName, statistic: 'Sum' | 'Maximum'): Metric {
  const dimensionsMap = { service: Stack.of(scope).stackName };
  return new Metric({ namespace: METRIC_NAMESPACE, metricName, dimensionsMap, statistic });
}

type AlarmShape = Pick<AlarmProps, 'metric' | 'alarmDescription'> & Partial<AlarmProps>;

function alarmsOf(scope: Construct, { queues, functions, schedules }: Watched): Record<string, AlarmShape> {
  const see = `The dashboard has the latest errors. See also: botsight status --stack ${Stack.of(scope).stackName}`;
  const eachMinute = { period: Duration.minutes(1) };
  const alarms: Record<string, AlarmShape> = {
    StalledCrawl: {
      alarmDescription: 'A crawl has stopped making progress, or discover is not running. See: botsight status --stack',
      metric: ownMetric(scope, 'SecondsWithoutProgress', 'Maximum'),
      threshold: STALLED_AFTER.toSeconds(),
      evaluationPeriods: 3,
      // Every sweep reports it, so silence is a fault.
      treatMissingData: TreatMissingData.BREACHING,
    },
    FailedWork: {
      alarmDescription: `A function met an error. Its work is tried again, and a crawl that cannot go on ends. ${see}`,
      metric: ownMetric(scope, 'FailedMessages', 'Sum').with(eachMinute),
    },
    SkippedRun: {
      alarmDescription: "A scheduled crawl was skipped, because the schedule's last run was still going.",
      metric: ownMetric(scope, 'SkippedRuns', 'Sum'),
    },
  };
  for (const stage of STAGES) {
    alarms[`${stage}DeathAlarm`] = {
      alarmDescription: `The ${stage} function ran out of memory or time, or could not start. ${see}`,
      metric: functions[stage].metricErrors(eachMinute),
    };
    // Without discover no sweep reports, which is the stalled-crawl alarm.
    if (stage !== 'discover') alarms[`${stage}UntakenAlarm`] = untakenAlarm(stage, queues);
    alarms[`${stage}DeadLetterAlarm`] = {
      alarmDescription: `The ${stage} stage gave up on a message. Its log has the error.`,
      metric: queues[stage].deadLetters.metricApproximateNumberOfMessagesVisible(),
    };
  }
  for (const [name, { ruleName }] of schedules) {
    const failures = { namespace: 'AWS/Events', metricName: 'FailedInvocations', statistic: 'Sum' };
    alarms[`Missed ${name}`] = {
      alarmDescription: `EventBridge could not deliver the event of a schedule: ${name}.`,
      metric: new Metric({ ...failures, dimensionsMap: { RuleName: ruleName } }),
    };
  }
  return alarms;
}

/** Messages wait, and none has been taken for longer than busy workers could explain. */
function untakenAlarm(stage: Stage, queues: Watched['queues']): AlarmShape {
  const { queue } = queues[stage];
  const period = Duration.minutes(1);
  const usingMetrics = {
    waiting: queue.metricApproximateNumberOfMessagesVisible(),
    taken: queue.metricNumberOfMessagesReceived(),
  };
  return {
    alarmDescription: `The ${stage} function is not taking its messages. Check its trigger, and the account's concurrency.`,
    metric: new MathExpression({ expression: 'IF(waiting > 0 AND FILL(taken, 0) == 0, 1, 0)', usingMetrics, period }),
    evaluationPeriods: Math.ceil(TOPOLOGY[stage].timeoutSeconds / 60) + 2,
  };
}

/** Lambda itself logs a death, as a report with a status. */
function latestErrors({ functions }: Watched): LogQueryWidget {
  return new LogQueryWidget({
    title: 'Latest errors',
    width: 24,
    logGroupNames: STAGES.map((stage) => functions[stage].logGroup.logGroupName),
    queryLines: [
      'filter level = "ERROR" or @message like /Status: (error|timeout)/',
      'fields @timestamp, @log, crawl, coalesce(error.message, @message) as cause',
      'sort @timestamp desc',
      'limit 20',
    ],
  });
}

function graphsOf(scope: Construct, { queues, functions }: Watched): Record<string, IMetric[]> {
  const byStage = (metricOf: (stage: Stage) => Metric): Metric[] =>
    STAGES.map((stage) => metricOf(stage).with({ label: stage }));
  return {
    'Open crawls': [ownMetric(scope, 'OpenCrawls', 'Maximum')],
    'Queued URLs': [ownMetric(scope, 'QueuedUrls', 'Maximum')],
    'Seconds without progress': [ownMetric(scope, 'SecondsWithoutProgress', 'Maximum')],
    Invocations: byStage((stage) => functions[stage].metricInvocations()),
    'Longest invocation': byStage((stage) => functions[stage].metricDuration({ statistic: 'Maximum' })),
    'Age of the oldest message': byStage((stage) => queues[stage].queue.metricApproximateAgeOfOldestMessage()),
    'Failed messages': [ownMetric(scope, 'FailedMessages', 'Sum')],
    'Dead letters': byStage((stage) => queues[stage].deadLetters.metricApproximateNumberOfMessagesVisible()),
    'Crashes and timeouts': byStage((stage) => functions[stage].metricErrors()),
    Throttles: byStage((stage) => functions[stage].metricThrottles()),
  };
}
