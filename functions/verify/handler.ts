import { s3Client } from '../../shared/aws/clients.ts';
import { readDeployment, setting } from '../../shared/aws/environment.ts';
import { limitYoungGeneration } from '../../shared/aws/heap.ts';
import { priceOf } from '../../shared/aws/prices.ts';
import { s3Blobs } from '../../shared/aws/s3-blobs.ts';
import { s3LogSource } from '../../shared/aws/s3-log-source.ts';
import { sqsHandler } from '../../shared/aws/sqs-handler.ts';
import { logger } from '../../shared/aws/telemetry.ts';
import { addToTrends, addToTrendsOrRetry } from '../../shared/aws/trends.ts';
import { LOGS_FOLDER } from '../../shared/pipeline/deployment.ts';
import { runDailyLogs } from './daily-logs.ts';
import { BATCHES_PER_STEP } from './in-steps.ts';
import { verify } from './stage.ts';

/** Leaves a third of the function's time for the last files and for the results. */
const LOG_READING_MS = 600_000;

limitYoungGeneration();

const { logs } = readDeployment();
const logResults = s3Blobs(s3Client(), setting('BOTSIGHT_BUCKET'), LOGS_FOLDER);

export const handler = sqsHandler('verify', async (message, ports) => {
  if (message.type === 'crawl') {
    const onJudged = (crawl: string): Promise<void> => addToTrendsOrRetry(crawl, ports.queue);
    return verify(message, { ...ports, priceOf, batchesPerStep: BATCHES_PER_STEP, onJudged });
  }
  if (message.type === 'trends') return addToTrends(message.crawl);
  // A deploy has removed the setting since the event was sent.
  if (!logs) return;
  const source = s3LogSource(`s3://${logs.bucket}/${logs.prefix}`);
  const endsAt = Date.now() + LOG_READING_MS;
  const run = await runDailyLogs(source, logResults, Date.parse(message.time), logs, () => Date.now() > endsAt);
  if (run === 'unfinished') return ports.queue.send('verify', [message]);
  if (run === 'superseded') return logger.warn('A later log run began before this one had ended');
  const { lines, days, warnings } = run;
  logger.info('Read the access logs', { lines, days, warnings });
});
