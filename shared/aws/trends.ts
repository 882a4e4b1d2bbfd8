import { crawlFolder } from '../pipeline/deployment.ts';
import type { Queue } from '../pipeline/ports.ts';
import type { StackMessages } from '../pipeline/stack-messages.ts';
import { writeHistory } from '../store/athena/history.ts';
import { readPlan } from '../store/stored-crawl.ts';
import { readSummary } from '../store/stored-results.ts';
import { copyTables, syncPartitions } from './athena-partitions.ts';
import { s3Client } from './clients.ts';
import { setting } from './environment.ts';
import { s3Blobs } from './s3-blobs.ts';
import { logger, recordMetric } from './telemetry.ts';

const RETRY_AFTER_MS = 60_000;

/** Adds a judged crawl to the stack's history, and to Athena where the stack has that. Safe to repeat. */
export async function addToTrends(crawl: string): Promise<void> {
  const [s3, bucket] = [s3Client(), setting('BOTSIGHT_BUCKET')];
  const folder = s3Blobs(s3, bucket, crawlFolder(crawl));
  const { mode, schedule } = await readPlan(folder, crawl);
  const summary = mode === 'inspect' ? undefined : await readSummary(folder);
  if (!summary) return;
  await writeHistory(s3Blobs(s3, bucket, ''), summary, schedule);
  const database = process.env.BOTSIGHT_DATABASE;
  if (!database) return;
  await copyTables(s3, bucket, crawl);
  await syncPartitions(s3, bucket, database);
}

/** The crawl has its results either way. So a failure is left to a message of its own, which the queue repeats. */
export function addToTrendsOrRetry(crawl: string, queue: Queue<StackMessages>): Promise<void> {
  return addToTrends(crawl).catch((error) => {
    logger.error('The crawl could not be added to the trends', { stage: 'verify', crawl, error });
    recordMetric('FailedMessages', 1);
    return queue.send('verify', [{ type: 'trends', crawl }], RETRY_AFTER_MS);
  });
}
