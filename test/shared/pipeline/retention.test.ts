import { expect, test } from 'vitest';
import { crawlConfigSchema } from '../../../shared/model/config.ts';
import { startCrawl } from '../../../shared/pipeline/control.ts';
import { createPlan } from '../../../shared/pipeline/create-plan.ts';
import { outlastsRun } from '../../../shared/pipeline/retention.ts';
import { memoryBlobs, memoryTable } from '../../support/memory-ports.ts';

test('a larger run needs its previous crawl for longer, since judging takes longer', async () => {
  const config = crawlConfigSchema.parse({ seeds: ['https://example.test/'], maxTime: '22h' });
  const blobs = memoryBlobs();
  const ports = { table: memoryTable(), blobs: () => blobs, queue: { send() {} }, retentionDays: 1 };
  await startCrawl(ports, createPlan('earlier', { config }));
  const outlasts = (maxPages) => outlastsRun(ports, 'earlier', { ...config, maxPages }, Date.now());
  expect([await outlasts(100_000), await outlasts(5_000_000)]).toEqual([true, false]);
});
