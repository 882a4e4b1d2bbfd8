import { expect, onTestFinished, test, vi } from 'vitest';
import { discover } from '../../../functions/discover/stage.ts';
import { fetchBatch } from '../../../functions/fetch/stage.ts';
import { crawlConfigSchema } from '../../../shared/model/config.ts';
import { MAX_BATCH_BYTES } from '../../../shared/model/record-size.ts';
import { createNetwork } from '../../../shared/net/network.ts';
import { startCrawl } from '../../../shared/pipeline/control.ts';
import { createPlan } from '../../../shared/pipeline/create-plan.ts';
import { readState } from '../../../shared/pipeline/state.ts';
import { memoryBlobs, memoryTable } from '../../support/memory-ports.ts';
import { serve } from '../../support/site.ts';

vi.mock('../../../shared/model/record-size.ts', async (original) => ({
  ...(await original()),
  MAX_BATCH_BYTES: 100_000,
}));

test('a step that has taken in its fill of bytes leaves the other batches to a step that it asks for', async () => {
  const page = `<!--${' '.repeat(0.8 * MAX_BATCH_BYTES)}-->`;
  const sites = await Promise.all(Array.from({ length: 5 }, () => serve({ '/': page })));
  const network = createNetwork({ addressPolicy: ({ namedHosts }) => ({ namedHosts }), credentials: async () => ({}) });
  onTestFinished(() => network.close());
  const [table, folder, sent] = [memoryTable(), memoryBlobs(), []];
  const send = async (stage, messages, delayMs) => void sent.push(...messages.map((m) => ({ stage, delayMs, ...m })));
  const context = { table, blobs: () => folder, queue: { send }, now: Date.now, network, notify: async () => {} };
  const config = crawlConfigSchema.parse({ seeds: sites.map(({ url }) => url), rate: 0, render: 'never' });
  await startCrawl(context, createPlan('heavy', { config, needsCredentials: false }));

  /** As the sweep's does, it names no batch. */
  async function step() {
    sent.length = 0;
    await discover({ type: 'step', crawl: 'heavy' }, context);
    return (await readState(table, 'heavy')).state.counts.fetched;
  }
  while (!sites.every((site) => site.paths().includes('/'))) {
    await step();
    for (const message of sent.filter(({ stage }) => stage === 'fetch')) await fetchBatch(message, context);
  }

  expect(await step()).toBe(3);
  expect(sent).toEqual([{ stage: 'discover', delayMs: 0, type: 'step', crawl: 'heavy' }]);
  expect(await step()).toBe(5);
});
