// What discover does on a stack's clock: it starts scheduled crawls, and reports how the open ones are doing.

import { openCrawlIds, readProgress, stampOf, startCrawl } from '../../shared/pipeline/control.ts';
import type { MetricName, ScheduledCrawl } from '../../shared/pipeline/deployment.ts';
import { type ExpiringPorts, outlastsRun } from '../../shared/pipeline/retention.ts';
import { KEYS } from '../../shared/store/layout.ts';
import { pack, unpack } from '../../shared/store/packing.ts';
import { readSummary } from '../../shared/store/stored-results.ts';

export interface ScheduleContext extends ExpiringPorts {
  readonly now: () => number;
  readonly schedules: readonly ScheduledCrawl[];
  readonly openScheduledList: (scheduleIndex: number) => AsyncIterable<Uint8Array>;
  readonly recordMetric: (name: MetricName, value: number) => void;
}

/** A schedule's latest run. One conditional write of it decides between events that arrive together. */
interface Run {
  readonly id: string;
  readonly claimedAt: number;
  readonly lastComplete?: string;
}

/** A run that was claimed this long ago and has still not begun never will. */
const START_WITHIN_MS = 3_600_000;

/** `time` is when the run was due. It names the run, so an event that is delivered twice starts one crawl. */
export async function startScheduled(name: string, time: string, context: ScheduleContext): Promise<void> {
  const schedule = context.schedules.find(({ plan }) => plan.schedule === name);
  // A deploy has removed it since the event was sent.
  if (!schedule) return;
  const id = `${name}-${stampOf(time)}`;
  const run = await claimRun(name, id, context);
  if (run.id < id) context.recordMetric('SkippedRuns', 1);
  if (run.id !== id) return;

  const wanted = schedule.previous ?? run.lastComplete;
  const previous =
    wanted && (await outlastsRun(context, wanted, schedule.plan.config, context.now())) ? wanted : undefined;
  if (schedule.plan.mode === 'list')
    await context.blobs(id).upload(KEYS.list, context.openScheduledList(context.schedules.indexOf(schedule)));
  await startCrawl(context, { ...schedule.plan, id, previous });
}

/** Makes `id` the latest run, unless the latest is newer or still going. Returns the one that then is. */
async function claimRun(name: string, id: string, context: ScheduleContext): Promise<Run> {
  const { table, blobs, now } = context;
  const key = { partition: 'schedules', sort: name };
  const item = await table.get(key);
  const latest = item && unpack<Run>(item.value);
  let lastComplete = latest?.lastComplete;
  if (latest) {
    const progress = await readProgress(table, latest.id);
    const going = progress ? progress.phase !== 'done' : now() < latest.claimedAt + START_WITHIN_MS;
    if (going || latest.id >= id) return latest;
    const summary = progress?.judged ? await readSummary(blobs(latest.id)) : undefined;
    if (summary?.complete) lastComplete = latest.id;
  }
  const run: Run = { id, claimedAt: now(), lastComplete };
  const won = await table.put({ key, value: pack(run), version: id }, item?.version ?? null);
  return won ? run : claimRun(name, id, context);
}

export async function recordHealth({ table, now, recordMetric }: ScheduleContext): Promise<void> {
  const progress = await Promise.all((await openCrawlIds(table)).map((id) => readProgress(table, id)));
  const open = progress.filter((crawl) => crawl !== undefined).filter(({ phase }) => phase !== 'done');
  const queued = open.reduce((sum, crawl) => sum + crawl.queued, 0);
  recordMetric('OpenCrawls', open.length);
  recordMetric('QueuedUrls', queued);
  recordMetric('SecondsWithoutProgress', Math.max(0, ...open.map(({ progressAt }) => (now() - progressAt) / 1000)));
}
