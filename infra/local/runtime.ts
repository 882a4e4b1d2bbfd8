// The four stages in one process, over a folder.
import { discover } from '../../functions/discover/stage.ts';
import { fetchBatch } from '../../functions/fetch/stage.ts';
import { createRenderer } from '../../functions/render/browser/chromium-renderer.ts';
import { renderBatch } from '../../functions/render/stage.ts';
import { verify } from '../../functions/verify/stage.ts';
import type { Credentials, Plan } from '../../shared/model/plan.ts';
import { createNetwork } from '../../shared/net/network.ts';
import { type Ports, type Progress, readProgress, stopCrawl } from '../../shared/pipeline/control.ts';
import { ITEMS, readState } from '../../shared/pipeline/state.ts';
import { SWEEP_SECONDS } from '../../shared/pipeline/topology.ts';
import type { Watch } from '../app/backend.ts';
import { extractionPool } from './extraction-pool.ts';
import { fileBlobs } from './file-blobs.ts';
import { openTable } from './folder.ts';
import { judgingThreads } from './judging-threads.ts';
import { LiveProgress } from './live-progress.ts';
import { memoryQueue } from './memory-queue.ts';
import { recentLegs } from './recent-legs.ts';

export interface LocalRun extends Watch {
  readonly folder: string;
  readonly plan: Plan;
  readonly credentials: Credentials;
  /** In place of the plan's, which has no password. */
  readonly proxy?: string;
  /** Sends the first message. */
  begin(ports: Ports): Promise<void>;
}

const TICK_MS = 200;

/** Resolves when the crawl is done. The first error of any stage ends the run, and leaves a crawl that resumes. */
export async function runLocally({
  folder,
  plan,
  credentials,
  proxy,
  begin,
  signal,
  onProgress,
}: LocalRun): Promise<Progress> {
  using table = openTable(folder);
  const { id } = plan;
  const finished = Promise.withResolvers<Progress>();
  const halt = new AbortController();
  const [pool, renderer] = [extractionPool(plan.mode === 'site'), createRenderer()];
  let requests = (await readProgress(table, id))?.requests ?? 0;
  const live = new LiveProgress();
  const network = createNetwork({
    addressPolicy: ({ namedHosts }) => ({ namedHosts }),
    credentials: async () => credentials,
    proxy: async ({ config }) => proxy ?? config.proxy,
    onRequest: () => requests++,
  });

  let released: Promise<unknown> | undefined;
  /** Judging needs none of these, but it does need their memory. */
  function release(): void {
    released ??= Promise.all([pool.close(), renderer.close(), network.close()]);
  }

  const queue = memoryQueue({
    discover: (message) =>
      discover(message, { ...context, table })
        .then(checkDone)
        .catch(finished.reject),
    fetch: (message) =>
      fetchBatch(message, {
        ...context,
        network,
        extract: pool.extract,
        expectRender: renderer.warmUp,
        onRecord: (record, awaitsRender) => live.countRecord(message.batch, record, awaitsRender),
      }).catch(finished.reject),
    render: (message) =>
      renderBatch(message, { ...context, network, renderer, onRendered: () => live.countRender(message.batch) }).catch(
        finished.reject,
      ),
    async verify(message) {
      release();
      await using workers = judgingThreads();
      await verify(message, { ...context, workers }).catch(finished.reject);
    },
  });
  const ownBlobs = { ...fileBlobs(folder), recentLegs: recentLegs() };
  // A previous crawl is named by its folder.
  const context = {
    blobs: (crawl: string) => (crawl === id ? ownBlobs : fileBlobs(crawl)),
    queue,
    now: Date.now,
    signal: halt.signal,
  };

  async function checkDone(): Promise<void> {
    const progress = await readProgress(table, id);
    if (progress?.phase === 'done') finished.resolve(progress);
  }

  async function tick(): Promise<void> {
    if (signal?.aborted && !halt.signal.aborted) await stopCrawl(table, id);
    // `botsight stop` raises the same flag from another process.
    if (!halt.signal.aborted && (await table.get(ITEMS.stop(id)))) {
      halt.abort();
      await queue.send('discover', [{ type: 'sweep' }]);
    }
    const stored = onProgress && (await readState(table, id));
    if (stored) onProgress?.({ ...live.progressOf(stored.state), requests });
  }

  if (plan.config.render === 'always') renderer.warmUp();
  const timers = [
    setInterval(() => tick().catch(finished.reject), TICK_MS),
    setInterval(() => queue.send('discover', [{ type: 'sweep' }]), SWEEP_SECONDS * 1000),
  ];
  try {
    await begin({ ...context, table });
    return await finished.promise;
  } finally {
    for (const timer of timers) clearInterval(timer);
    halt.abort();
    await queue.close();
    release();
    await released;
  }
}
