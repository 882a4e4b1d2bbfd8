// The names and shapes that a stack, its functions and the command agree on.
import type { ListRow, Plan } from '../model/plan.ts';
import type { StackConfig } from '../model/stack-config.ts';
import type { Stage, StageShape } from './topology.ts';

export interface ScheduledCrawl {
  /** Each run takes it with an id of its own. */
  readonly plan: Plan;
  readonly list?: readonly ListRow[];
  /** A crawl to compare with in place of the last complete run, or false for none. */
  readonly previous?: string | false;
}

/** The stack's config with its files read, as it lies beside each handler. */
export interface Deployment {
  /** The only host names that may resolve to a private address. */
  readonly allowedHosts: readonly string[];
  readonly schedules: readonly ScheduledCrawl[];
  readonly retentionDays: number;
  /** As configured, or else as `TOPOLOGY` has them. */
  readonly stages: Readonly<Record<Stage, Pick<StageShape, 'memoryMb' | 'workers'>>>;
  readonly logs?: StackConfig['logs'];
}

export const DEPLOYMENT_FILE = 'deployment.json';

/** Where a schedule's list lies beside discover's handler, in the format in which a crawl stores it. */
export const listFileOf = (scheduleIndex: number): string => `list-${scheduleIndex}.jsonl.gz`;

export const CRAWLS_FOLDER = 'crawls/';
export const LOGS_FOLDER = 'logs/';

export const crawlFolder = (crawl: string): string => `${CRAWLS_FOLDER}${crawl}/`;

export type Variable =
  `BOTSIGHT_${'BUCKET' | 'TABLE' | 'DATABASE' | 'DIGEST_TOPIC' | 'ALARM_TOPIC' | `${Uppercase<Stage>}_QUEUE`}`;

export const queueVariable = (stage: Stage): Variable => `BOTSIGHT_${stage.toUpperCase() as Uppercase<Stage>}_QUEUE`;

export const OUTPUTS = {
  bucket: 'BotsightBucket',
  table: 'BotsightTable',
  discoverQueue: 'BotsightDiscoverQueue',
  retentionDays: 'BotsightRetentionDays',
  operatorPolicy: 'BotsightOperatorPolicy',
  digests: 'BotsightDigestTopic',
  alarms: 'BotsightAlarmTopic',
  athena: 'BotsightAthena',
  analystPolicy: 'BotsightAnalystPolicy',
} as const;

export const METRIC_NAMESPACE = 'botsight';

/** Each costs money every month, so there are few, and none is split by crawl or host. */
export const METRIC_UNITS = {
  OpenCrawls: 'Count',
  QueuedUrls: 'Count',
  SecondsWithoutProgress: 'Seconds',
  SkippedRuns: 'Count',
  FailedMessages: 'Count',
} as const;

export type MetricName = keyof typeof METRIC_UNITS;
