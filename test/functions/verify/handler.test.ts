import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { expect, onTestFinished, test, vi } from 'vitest';
import { s3Client } from '../../../shared/aws/clients.ts';
import { s3Blobs } from '../../../shared/aws/s3-blobs.ts';
import { DEPLOYMENT_FILE, LOGS_FOLDER, queueVariable } from '../../../shared/pipeline/deployment.ts';
import { readJson } from '../../../shared/store/packing.ts';
import { startAws, takeMessages } from '../../support/aws.ts';
import { scratch } from '../../support/command.ts';
import { logLine, RANGE_ROUTES } from '../../support/logs.ts';
import { serve } from '../../support/site.ts';

// Judging is slow to load, and has no part in this.
vi.mock('../../../functions/verify/stage.ts', () => ({}));
vi.mock('../../../functions/verify/in-steps.ts', () => ({}));
vi.mock('../../../shared/aws/trends.ts', () => ({}));
// The handler's ten minutes are up after each file.
vi.mock('../../../functions/verify/daily-logs.ts', async (original) => {
  const { runDailyLogs } = await original<typeof import('../../../functions/verify/daily-logs.ts')>();
  return { runDailyLogs: (source, blobs, now, options) => runDailyLogs(source, blobs, now, options, () => true) };
});

test('a log run that outlasts its invocation sends its message again, until every file is read', async () => {
  onTestFinished((await startAws()).close);
  const [Bucket, root] = [process.env.BOTSIGHT_BUCKET, dirname(scratch())];
  for (const url of ['/a', '/b'])
    await s3Client().send(new PutObjectCommand({ Bucket, Key: `cdn${url}.log`, Body: logLine({ url }) }));
  const logs = { bucket: Bucket, prefix: 'cdn/', ranges: (await serve(RANGE_ROUTES)).url };
  writeFileSync(join(root, DEPLOYMENT_FILE), JSON.stringify({ logs }));
  Object.assign(process.env, { LAMBDA_TASK_ROOT: root, POWERTOOLS_LOG_LEVEL: 'ERROR' });
  const { handler } = await import('../../../functions/verify/handler.ts');

  const message = { type: 'logs', time: new Date().toISOString() };
  async function invoke() {
    const event = { Records: [{ messageId: '1', body: JSON.stringify(message) }] };
    expect(await handler(event as never, { memoryLimitInMB: '1024' } as never)).toEqual({ batchItemFailures: [] });
    return {
      sent: await takeMessages(process.env[queueVariable('verify')]),
      run: await readJson(s3Blobs(s3Client(), Bucket, LOGS_FOLDER), 'last-run.json'),
    };
  }
  expect(await invoke()).toEqual({ sent: [message], run: undefined });
  expect(await invoke()).toMatchObject({ sent: [], run: { lines: 2 } });
});
