import type { Context, SQSBatchResponse, SQSEvent, SQSRecord } from 'aws-lambda';
import { crawlFolder, queueVariable } from '../pipeline/deployment.ts';
import type { Queue, StageContext } from '../pipeline/ports.ts';
import { type StackMessages, stackMessageSchemas } from '../pipeline/stack-messages.ts';
import type { Stage } from '../pipeline/topology.ts';
import { s3Client, sqsClient } from './clients.ts';
import { setting } from './environment.ts';
import { type MessageMeter, meterInvocation } from './meter.ts';
import { s3Blobs } from './s3-blobs.ts';
import { sqsQueue } from './sqs-queue.ts';
import { logger, recordMetric } from './telemetry.ts';

interface StackContext extends StageContext {
  readonly queue: Queue<StackMessages>;
}

/** Joins a stage to the AWS ports. Messages are worked on together, and one that fails goes back to its queue alone. */
export function sqsHandler<S extends Stage>(
  stage: S,
  work: (message: StackMessages[S], context: StackContext) => Promise<void>,
): (event: SQSEvent, lambda: Context) => Promise<SQSBatchResponse> {
  const s3 = s3Client();
  const ports: StackContext = {
    blobs: (crawl) => s3Blobs(s3, setting('BOTSIGHT_BUCKET'), crawlFolder(crawl)),
    queue: sqsQueue(sqsClient(), (to) => setting(queueVariable(to))),
    now: Date.now,
  };
  const timeUnit = stage === 'render' ? 'lambdaX86GbSeconds' : 'lambdaArmGbSeconds';
  // A cold start is billed too.
  let unbilledMs = performance.now();

  async function succeeds({ body, messageId }: SQSRecord, meter: MessageMeter): Promise<boolean> {
    let crawl: string | undefined;
    try {
      const message = stackMessageSchemas[stage].parse(JSON.parse(body)) as StackMessages[S];
      if ('crawl' in message) crawl = message.crawl;
      await work(message, { ...ports, meter: () => meter.read(crawl) });
      return true;
    } catch (error) {
      logger.error('The message failed', { stage, crawl, messageId, error });
      recordMetric('FailedMessages', 1);
      return false;
    } finally {
      logger.info('The message ended', { stage, crawl, messageId, body, usage: meter.end(crawl) });
    }
  }

  return async ({ Records }, lambda) => {
    logger.addContext(lambda);
    const newMeter = meterInvocation(timeUnit, Number(lambda.memoryLimitInMB) / 1024, performance.now() - unbilledMs);
    unbilledMs = 0;
    const succeeded = await Promise.all(Records.map((record) => succeeds(record, newMeter())));
    const failed = Records.filter((_, index) => !succeeded[index]);
    return { batchItemFailures: failed.map(({ messageId }) => ({ itemIdentifier: messageId })) };
  };
}
