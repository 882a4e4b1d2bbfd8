import { dynamoClient } from '../../shared/aws/clients.ts';
import { publishDigest } from '../../shared/aws/digest.ts';
import { dynamoTable } from '../../shared/aws/dynamo-table.ts';
import { openScheduledList, readDeployment, setting } from '../../shared/aws/environment.ts';
import { priceOf } from '../../shared/aws/prices.ts';
import { sqsHandler } from '../../shared/aws/sqs-handler.ts';
import { recordMetric } from '../../shared/aws/telemetry.ts';
import { recordHealth, startScheduled } from './schedule.ts';
import { discover } from './stage.ts';

const table = dynamoTable(dynamoClient(), setting('BOTSIGHT_TABLE'));
const { schedules, retentionDays } = readDeployment();

export const handler = sqsHandler('discover', async (message, ports) => {
  const context = {
    ...ports,
    table,
    schedules,
    openScheduledList,
    retentionDays,
    priceOf,
    recordMetric,
    notify: publishDigest,
  };
  if (message.type === 'schedule') return startScheduled(message.name, message.time, context);
  if (message.type === 'sweep') await recordHealth(context);
  await discover(message, context);
});
