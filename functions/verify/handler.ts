import { s3Client } from '../../shared/aws/clients.ts';
import { readDeployment, setting } from '../../shared/aws/environment.ts';
import { priceOf } from '../../shared/aws/prices.ts';
import { s3Blobs } from '../../shared/aws/s3-blobs.ts';
import { s3LogSource } from '../../shared/aws/s3-log-source.ts';
import { sqsHandler } from '../../shared/aws/sqs-handler.ts';
import { logger } from '../../shared/aws/telemetry.ts';
import { LOGS_FOLDER } from '../../shared/pipeline/deployment.ts';
import { runDailyLogs } from './daily-logs.ts';
import { BATCHES_PER_STEP } from './in-steps.ts';
import { verify } from './stage.ts';

const { logs } = readDeployment();
const logResults = s3Blobs(s3Client(), setting('BOTSIGHT_BUCKET'), LOGS_FOLDER);

export const handler = sqsHandler('verify', async (message, ports) => {
  if (message.type === 'crawl') return verify(message, { ...ports, priceOf, batchesPerStep: BATCHES_PER_STEP });
  // A deploy has removed the setting since the event was sent.
  if (!logs) return;
  const source = s3LogSource(`s3://${logs.bucket}/${logs.prefix}`);
  const { lines, days, warnings } = await runDailyLogs(source, logResults, Date.parse(message.time), logs);
  logger.info('Read the access logs', { lines, days, warnings });
});
