import { PublishCommand, SNSClient } from '@aws-sdk/client-sns';
import type { Progress } from '../pipeline/control.ts';
import { type DigestMessage, digestMessageOf, unjudgedMessageOf } from '../report/digest.ts';
import type { Blobs } from '../store/blobs.ts';
import { readSummary } from '../store/stored-results.ts';
import { CLIENT_CONFIG } from './clients.ts';
import { setting } from './environment.ts';
import { logger } from './telemetry.ts';

const MAX_SUBJECT_LENGTH = 99;

const sns = new SNSClient(CLIENT_CONFIG);

/** A CloudWatch alarm cannot carry a cause, so whatever has failed is also told to the alarms' topic. */
export async function publishDigest(crawl: Progress, blobs: Blobs): Promise<void> {
  const stack = setting('POWERTOOLS_SERVICE_NAME');
  const summary = crawl.judged ? await readSummary(blobs) : undefined;
  const message = summary ? digestMessageOf(summary, stack) : unjudgedMessageOf(crawl, stack);
  const hasFailed = !summary || crawl.error !== undefined;
  const publish = (topic: 'DIGEST' | 'ALARM', { subject, text }: DigestMessage): Promise<unknown> =>
    sns.send(
      new PublishCommand({
        TopicArn: setting(`BOTSIGHT_${topic}_TOPIC`),
        Subject: subject.slice(0, MAX_SUBJECT_LENGTH),
        Message: text,
        // For a subscription's filter policy.
        MessageAttributes: {
          crawl: { DataType: 'String', StringValue: crawl.id },
          failed: { DataType: 'String', StringValue: String(hasFailed) },
          ...(summary && { failingFindings: { DataType: 'Number', StringValue: `${summary.failingFindings ?? 0}` } }),
        },
      }),
    );
  // Only on the first try, and never at the digest's cost.
  async function alert(alarm: DigestMessage): Promise<void> {
    if (crawl.digestError) return;
    await publish('ALARM', alarm).catch((error) => logger.error('The alarm could not be sent', { error }));
  }

  if (hasFailed) await alert(message);
  await publish('DIGEST', message).catch(async (error) => {
    await alert({ subject: `botsight: no digest for ${crawl.id}`, text: `The digest could not be sent: ${error}` });
    throw error;
  });
}
