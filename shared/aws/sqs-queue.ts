import { setTimeout as sleep } from 'node:timers/promises';
import { SendMessageBatchCommand, type SendMessageBatchRequestEntry, type SQSClient } from '@aws-sdk/client-sqs';
import type { Queue } from '../pipeline/ports.ts';
import type { StackMessages } from '../pipeline/stack-messages.ts';
import type { Stage } from '../pipeline/topology.ts';
import { count } from './meter.ts';

const MAX_BATCH_ENTRIES = 10;
const MAX_DELAY_SECONDS = 900;
const RETRY_PAUSES_MS = [50, 200, 800];

export function sqsQueue(client: SQSClient, urlOf: (stage: Stage) => string): Queue<StackMessages> {
  /** A reply of 200 can list failed entries, which the SDK does not retry. */
  async function sendBatch(stage: Stage, entries: SendMessageBatchRequestEntry[], retries = 0): Promise<void> {
    count('sqsRequests');
    const { Failed = [] } = await client.send(
      new SendMessageBatchCommand({ QueueUrl: urlOf(stage), Entries: entries }),
    );
    if (!Failed[0]) return;
    const pauseMs = RETRY_PAUSES_MS[retries];
    if (pauseMs === undefined) throw new Error(`The ${stage} queue refused a message: ${Failed[0].Code}`);
    await sleep(pauseMs);
    const refused = entries.filter((entry) => Failed.some(({ Id }) => Id === entry.Id));
    await sendBatch(stage, refused, retries + 1);
  }

  return {
    async send(stage, messages, delayMs = 0) {
      const DelaySeconds = Math.min(Math.max(Math.ceil(delayMs / 1000), 0), MAX_DELAY_SECONDS);
      const entries = messages.map((body, index) => ({
        Id: `${index}`,
        MessageBody: JSON.stringify(body),
        DelaySeconds,
      }));
      while (entries.length > 0) await sendBatch(stage, entries.splice(0, MAX_BATCH_ENTRIES));
    },
  };
}
