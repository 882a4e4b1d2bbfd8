// Runs the real stages against a loopback site on a simulated clock, with ports that can be made to misbehave.
import { hash } from 'node:crypto';
import { setImmediate } from 'node:timers/promises';
import { discover } from '../../functions/discover/stage.ts';
import { fetchBatch } from '../../functions/fetch/stage.ts';
import { renderBatch } from '../../functions/render/stage.ts';
import { verify } from '../../functions/verify/stage.ts';
import { crawlConfigSchema } from '../../shared/model/config.ts';
import { WorkError } from '../../shared/model/errors.ts';
import { createNetwork } from '../../shared/net/network.ts';
import { openCrawlIds, readProgress, startCrawl } from '../../shared/pipeline/control.ts';
import { createPlan } from '../../shared/pipeline/create-plan.ts';
import { ITEMS } from '../../shared/pipeline/state.ts';
import { STAGE_RIGHTS, SWEEP_SECONDS, TOPOLOGY } from '../../shared/pipeline/topology.ts';
import { CACHE_FOLDERS, FILES, KEYS } from '../../shared/store/layout.ts';
import { readJson, readJsonLines } from '../../shared/store/packing.ts';
import { openStoredCrawl, readBatches } from '../../shared/store/stored-crawl.ts';
import { memoryBlobs, memoryTable } from './memory-ports.ts';

const STAGES = { discover, fetch: fetchBatch, render: renderBatch, verify };
const WRITES = ['put', 'create', 'upload', 'delete', 'send'];
const ROUND_MS = 3000;
const MAX_ROUNDS = 5000;

class Fault extends Error {}

/** Stands in for Chromium, which has tests of its own: it runs the page's one script and turns `data-link` into a link. */
const renderer = {
  tabs: 2,
  async render({ url, document, load }) {
    const script = { url: new URL('/app.js', url).href, type: 'script', method: 'GET', headers: {} };
    await load(script, { signal: new AbortController().signal, waitingTurn: (turn) => turn });
    const html = Buffer.from(document.body).toString().replaceAll('<i data-link', '<a href');
    return { html, incomplete: null, redirectTo: null, prefetches: [], console: [], screenshot: null };
  },
};

/** Refuses what the stage's role on a stack would. */
function withRightsOf(stage, blobs) {
  const guard = (name, right) => (key, body) => {
    if (STAGE_RIGHTS[stage][right].some((prefix) => key.startsWith(prefix))) return blobs[name](key, body);
    throw new Error(`${stage} may not ${right} ${key}`);
  };
  const writes = ['put', 'create', 'upload'].map((name) => [name, guard(name, 'write')]);
  return { ...blobs, ...Object.fromEntries(writes), delete: guard('delete', 'delete') };
}

/**
 * `faultRate` is the chance of a fault at each call and each message. `kills` says which batches always kill their
 * worker. `verifyDies` kills verify before it has a report, each time. `breaks` sees each call, and
 * returns a `WorkError` to throw, or 'dies'. `onRound` may change the site or the clock.
 * `billing` gives the stages a `meter` and a `priceOf`, as a stack does.
 */
export function simulation({
  seed = 0,
  faultRate = 0,
  kills = (_urls) => false,
  verifyDies = false,
  breaks = (_stage, _call, _key) => {},
  billing = {},
  onRound = (_world) => {},
} = {}) {
  let draws = 0;
  const random = () => hash('sha1', `${seed} ${draws++}`, 'buffer').readUInt32BE() / 2 ** 32;
  const pick = (choices) => choices[Math.floor(random() * choices.length)];
  const [table, folders] = [memoryTable(), new Map()];
  const blobs = (crawl) => folders.get(crawl) ?? folders.set(crawl, memoryBlobs()).get(crawl);
  const faults = new Set();
  const digests = [];
  const mishaps = new Map();
  let waiting = [];
  let skippedMs = 0;
  const now = () => Date.now() + Math.ceil(skippedMs);

  const queue = {
    async send(stage, messages, delayMs = 0) {
      for (const message of messages) {
        const fate = random() < faultRate ? pick(['dropped', 'duplicated', 'delayed', 'dead-lettered']) : 'delivered';
        faults.add(fate);
        const delivery = {
          stage,
          message,
          dueAt: now() + delayMs + (fate === 'delayed' ? random() * 200_000 : 0),
          receives: 0,
        };
        if (fate !== 'dropped') waiting.push({ ...delivery, doomed: fate === 'dead-lettered' });
        if (fate === 'duplicated') waiting.push(delivery);
      }
    },
  };

  /** One invocation's view of a port. Once its worker is killed, no call gets through. */
  function troubled(port, worker) {
    const call = async (name, args) => {
      if (random() < 0.3) await setImmediate();
      worker.dead ||= verifyDies && args[0] === FILES.report;
      const breakage = breaks(worker.stage, name, args[0]);
      if (breakage instanceof Error) throw breakage;
      worker.dead ||= breakage === 'dies';
      const isWrite = WRITES.includes(name);
      const drawn = worker.mortal && random() < faultRate;
      const fault = drawn
        ? pick(isWrite ? ['killed', 'timed-out', 'throttled', 'reply-lost', 'retried', 'partly-sent'] : ['throttled'])
        : null;
      faults.add(fault);
      worker.dead ||= fault === 'killed';
      if (worker.dead || fault === 'throttled') throw new Fault();
      if (fault === 'partly-sent' && name === 'send') await port.send(args[0], args[1].slice(1), args[2]);
      if (fault === 'partly-sent') throw new Fault();
      // The SDK repeats a write whose reply it lost, and reports only the second answer.
      if (fault === 'retried' && name !== 'upload') await port[name](...args);
      const result = await port[name](...args);
      worker.dead ||= fault === 'timed-out';
      if (worker.dead || fault === 'reply-lost') throw new Fault();
      return result;
    };
    const methods = Object.keys(port).filter((name) => name !== 'query');
    return { ...port, ...Object.fromEntries(methods.map((name) => [name, (...args) => call(name, args)])) };
  }

  const wouldEndCrawl = async ({ crawl, watched }) =>
    (await table.get(ITEMS.stepFailures(crawl))) || (watched && !(await readProgress(table, crawl))?.begun);

  async function deliver(delivery, network) {
    const { stage, message } = delivery;
    const order = message.order && (await readJson(blobs(message.crawl), KEYS.order(message.order)));
    const urls = order && (order.entries.length > 0 ? order.entries.map(({ url }) => url) : ['probe']);
    const subjects = urls ?? (stage === 'verify' ? ['verdict'] : []);
    // A third death makes a lone URL fail, and steps that keep failing end a crawl. Chance is kept from going that far.
    const isSpared = stage === 'discover' && message.crawl && (await wouldEndCrawl(message));
    const worker = {
      stage,
      mortal: !isSpared && subjects.every((subject) => (mishaps.get(subject) ?? 0) < 2),
      dead: false,
    };
    const ports = {
      table: troubled(table, worker),
      blobs: (crawl) => troubled(withRightsOf(stage, blobs(crawl)), worker),
      queue: troubled(queue, worker),
      notify: troubled({ notify: async (progress) => void digests.push(progress) }, worker).notify,
    };
    const deadly = {
      async open(...args) {
        const session = await network.open(...args);
        const request = (asked) => {
          worker.dead = true;
          return session.client.request(asked);
        };
        return { ...session, client: { request }, cache: { load: (lookup) => lookup.request(), notePage() {} } };
      },
    };
    try {
      if (delivery.doomed) throw new Fault();
      await STAGES[stage](message, {
        ...ports,
        ...billing,
        now,
        renderer,
        network: kills(subjects) ? deadly : network,
      });
    } catch (error) {
      if (!(error instanceof Fault || error instanceof WorkError)) throw error;
      for (const subject of subjects) mishaps.set(subject, (mishaps.get(subject) ?? 0) + 1);
      const { maxReceives, timeoutSeconds } = TOPOLOGY[stage];
      if (++delivery.receives < maxReceives) waiting.push({ ...delivery, dueAt: now() + timeoutSeconds * 1000 });
    }
  }

  async function runUntilDone(id) {
    const access = { addressPolicy: ({ namedHosts }) => ({ namedHosts }), credentials: async () => ({}) };
    const networks = {
      fetch: createNetwork(access),
      render: createNetwork({ ...access, cacheFolder: CACHE_FOLDERS.render }),
    };
    let sweepAt = now();
    const isResuming = () => waiting.some(({ message }) => message.type === 'resume');
    for (let round = 0; isResuming() || (await openCrawlIds(table)).includes(id); round++) {
      if (round > MAX_ROUNDS) throw new Error(`The crawl did not end (seed ${seed})`);
      await onRound({ round, table, skip: (ms) => (skippedMs += ms) });
      if (now() >= sweepAt) {
        sweepAt = now() + SWEEP_SECONDS * 1000;
        await queue.send('discover', [{ type: 'sweep' }]);
      }
      const due = waiting.filter(({ dueAt }) => dueAt <= now() && random() < 0.8).sort(() => random() - 0.5);
      waiting = waiting.filter((delivery) => !due.includes(delivery));
      await Promise.all(due.map((delivery) => deliver(delivery, networks[delivery.stage])));
      skippedMs += Math.max(ROUND_MS, Math.min(sweepAt, ...waiting.map(({ dueAt }) => dueAt)) - now());
    }
    await Promise.all(Object.values(networks).map((network) => network.close()));
    const hasManifest = await blobs(id).get(KEYS.manifest);
    const stored = hasManifest ? await Array.fromAsync(readBatches(await openStoredCrawl(blobs(id), id))) : [];
    return {
      progress: await readProgress(table, id),
      rows: await Array.fromAsync(readJsonLines(blobs(id), 'pages.jsonl')),
      summary: await readJson(blobs(id), 'summary.json'),
      records: stored.flatMap(({ records }) => records),
    };
  }

  return {
    faults,
    digests,
    now,
    ports: { table, blobs, queue },
    runUntilDone,
    async crawl(options, id = `crawl-${seed}`) {
      await startCrawl(
        { table, blobs, queue },
        createPlan(id, { config: crawlConfigSchema.parse(options), needsCredentials: false }),
      );
      return runUntilDone(id);
    },
  };
}
