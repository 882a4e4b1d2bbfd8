import type { Summary } from '../model/results.ts';
import { crawlFolder } from '../pipeline/deployment.ts';
import { writeHistory } from '../store/athena/history.ts';
import { readPlan } from '../store/stored-crawl.ts';
import { copyTables, syncPartitions } from './athena-partitions.ts';
import { s3Client } from './clients.ts';
import { setting } from './environment.ts';
import { s3Blobs } from './s3-blobs.ts';

/** Adds a judged crawl to the stack's history, and to Athena where the stack has that. Safe to repeat. */
export async function addToTrends(summary: Summary): Promise<void> {
  if (summary.mode === 'inspect') return;
  const [s3, bucket] = [s3Client(), setting('BOTSIGHT_BUCKET')];
  const { schedule } = await readPlan(s3Blobs(s3, bucket, crawlFolder(summary.id)), summary.id);
  await writeHistory(s3Blobs(s3, bucket, ''), summary, schedule);
  const database = process.env.BOTSIGHT_DATABASE;
  if (!database) return;
  await copyTables(s3, bucket, summary.id);
  await syncPartitions(s3, bucket, database);
}
