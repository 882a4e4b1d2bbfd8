import { expect, onTestFinished, test, vi } from 'vitest';
import { follow } from '../../../infra/stack/follow.ts';
import { crawlConfigSchema } from '../../../shared/model/config.ts';
import { claim } from '../../../shared/pipeline/claim.ts';
import { createPlan } from '../../../shared/pipeline/create-plan.ts';
import { ITEMS, initialState } from '../../../shared/pipeline/state.ts';
import { writeStepFailures } from '../../../shared/pipeline/step-failures.ts';
import { KEYS } from '../../../shared/store/layout.ts';
import { pack } from '../../../shared/store/packing.ts';
import { memoryBlobs, memoryTable } from '../../support/memory-ports.ts';

vi.mock('node:timers/promises', () => ({ setTimeout: async (ms) => vi.advanceTimersByTime(ms) }));

const plan = createPlan('stuck', { config: crawlConfigSchema.parse({ seeds: ['https://example.test/'] }) });
const inFlight = [{ batch: 1, size: 1 }];

test.each([
  [/Waiting for fetch.*trigger is enabled/, { inFlight }],
  [/Waiting for fetch, which has taken/, { inFlight }, ({ blobs }) => claim(blobs(), KEYS.claim(1, 0), Date.now())],
  [/Waiting for a host/, {}],
  [/Waiting for verify.*trigger is enabled/, { phase: 'judging' }],
  [/No discover worker/, { phase: 'judging' }, ({ blobs }) => blobs().put(KEYS.verdict(0), '{}')],
  [/try again. Denied/, {}, ({ table }) => writeStepFailures(table, plan.id, { reason: 'Denied' }, null)],
])('a crawl that goes nowhere says within three minutes: %s', async (expected, changes, prepare) => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  const [table, blobs, startedAt] = [memoryTable(), memoryBlobs(), Date.now()];
  const stack = { table, blobs: () => blobs };
  const state = { ...initialState(plan, startedAt), unbegun: undefined, ...changes };
  await table.put({ key: ITEMS.crawl(plan.id), value: pack(state), version: '1' }, null);
  await prepare?.(stack);
  function onProgress({ delay }) {
    if (delay || Date.now() > startedAt + 180_000) throw new Error(delay);
  }
  await expect(follow(stack, plan.id, { onProgress })).rejects.toThrow(expected);
  expect(Date.now() - startedAt).toBeGreaterThan(120_000);
});
