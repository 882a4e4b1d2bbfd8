import { hash } from 'node:crypto';
import { globSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { beforeEach, expect, test } from 'vitest';
import { checkVerdict } from '../../../functions/discover/lifecycle.ts';
import { verify } from '../../../functions/verify/stage.ts';
import { STAGE_RIGHTS, TOPOLOGY } from '../../../shared/pipeline/topology.ts';
import { DRAFTS_FOLDER, FILES, KEYS } from '../../../shared/store/layout.ts';
import { readJson, writeJson } from '../../../shared/store/packing.ts';
import { fixture } from '../../support/format-1.ts';
import { memoryBlobs } from '../../support/memory-ports.ts';
import { anchors, times } from '../../support/pages.ts';
import { answer, at, judge, moved, page, sitemap, skipped } from '../../support/records.ts';

const RUNS = Number(process.env.FAULT_RUNS ?? 2);
const BATCHES_PER_STEP = 20;
const TIMEOUT_MS = TOPOLOGY.verify.timeoutSeconds * 1000;

class Death extends Error {}
class Denial extends Error {}

const paths = times(24, (index) => `/${(index * 7) % 24}`);
const site = (head, ...others) => [
  page('/', anchors(...paths, ...others, '/old', '/later', '/0#missing')),
  ...[...paths, ...others].map((path, index) => page(path, anchors('/', '/gone'), index % 10 === 0 ? head : '')),
  moved('/old', '/0'),
  answer('/gone', 404),
  sitemap(paths),
];

/** What a judging needs of a folder, and none of its results. */
function factsIn(folder) {
  const files = globSync(['data/**/*.*', 'warc/*'], { cwd: folder, withFileTypes: true }).map(({ parentPath, name }) =>
    join(parentPath, name),
  );
  const facts = files.map((file) => [relative(folder, file), readFileSync(file)]);
  return facts.filter(([key]) => !/^data\/(previous|live|extracted|verify)/.test(key));
}

const crawls = {};

beforeEach(async () => {
  if (crawls.list) return;
  const config = { extract: { title: { css: 'title' } } };
  const list = [...paths, '/old'].map((path) => ({ input: path, url: at(path), expected: at('/0') }));
  const records = site('<meta name="robots" content="noindex">');
  const options = { batchSize: 1, unvisited: [skipped('/later', 'excluded')], clicks: { '/0': 5 } };
  crawls.previous = factsIn((await judge(site('', '/dropped'), { batchSize: 1 })).folder);
  crawls.site = factsIn((await judge(records, options)).folder);
  crawls.list = factsIn((await judge(records, { batchSize: 1, list, config })).folder);
  crawls.older = factsIn(fixture('finished'));
});

/** Plays the queue, the clock and discover's part. `diesAt` says whether a write is its invocation's last. */
async function judgeOnStack(
  id,
  { batchesPerStep, seed = 0, faultRate = 0, losesAll = false, diesAt = (_key) => false, isDenied = (_key) => false },
) {
  const folders = {};
  for (const name of ['previous', id]) {
    folders[name] = memoryBlobs();
    for (const [key, body] of crawls[name]) await folders[name].put(key, body);
  }
  const blobs = folders[id];
  if (id === 'site') await writeJson(blobs, KEYS.plan, { ...(await readJson(blobs, KEYS.plan)), previous: 'previous' });

  let [draws, now, invocations] = [0, 0, 0];
  const random = () => hash('sha1', `${seed} ${draws++}`, 'buffer').readUInt32BE() / 2 ** 32;
  const state = { phase: 'judging', round: 1, ending: { attempts: 1, judged: false } };
  const [waiting, late] = [[], []];

  async function invoke(message) {
    let isDead = false;
    const guarded = (name, right) => async (key, body) => {
      if (!STAGE_RIGHTS.verify[right].some((prefix) => key.startsWith(prefix)))
        throw new Error(`May not ${right} ${key}`);
      if (isDead) throw new Death();
      if (isDenied(key)) throw new Denial('Access denied');
      if (random() < 0.3) await setImmediate();
      isDead ||= diesAt(key) || random() < faultRate / 8;
      if (isDead && (diesAt(key) || random() < 0.5)) throw new Death();
      const result = await blobs[name](key, body);
      if (isDead) throw new Death();
      return result;
    };
    const writes = ['put', 'create', 'upload'].map((name) => [name, guarded(name, 'write')]);
    const deletes = ['delete', 'deleteFolder'].map((name) => [name, guarded(name, 'delete')]);
    async function send(stage, [next]) {
      expect(TOPOLOGY.verify.sendsTo).toContain(stage);
      if (stage !== 'verify' || isDead || losesAll || random() < faultRate / 2) return;
      waiting.push(next);
      if (random() < faultRate) (random() < 0.5 ? waiting : late).push(next);
    }
    expect(++invocations).toBeLessThan(300);
    await verify(message, {
      blobs: (crawl) => (crawl === id ? { ...blobs, ...Object.fromEntries([...writes, ...deletes]) } : folders[crawl]),
      queue: { send },
      now: () => now,
      meter: () => ({ calls: 1 }),
      batchesPerStep,
    }).catch((error) => {
      if (!(error instanceof Death || error instanceof Denial)) throw error;
      late.push(message);
    });
  }

  while (state.phase !== 'done') {
    if (await checkVerdict(state, blobs, now)) waiting.push({ type: 'crawl', crawl: id, round: state.round });
    while (waiting.length > 0)
      await Promise.all(
        waiting
          .sort(() => random() - 0.5)
          .splice(0, 3)
          .map(invoke),
      );
    now += TIMEOUT_MS / 2;
  }
  const drafts = () => [...blobs.files.keys()].filter((key) => key.startsWith(DRAFTS_FOLDER));
  const outcome = { judged: state.ending.judged, invocations, judgingError: state.ending.judgingError };
  [faultRate, diesAt] = [0, () => false];
  if (outcome.judged) for (const message of late.splice(0)) await invoke(message);
  const results = [...blobs.files].filter(([key]) => !key.startsWith('data/verify/'));
  const hashes = Object.fromEntries(results.map(([key, body]) => [key, hash('sha1', body)]));
  return { ...outcome, hashes, drafts: drafts(), summary: await readJson(blobs, FILES.summary) };
}

test.each(['site', 'list'])('a %s crawl that is judged in steps gets the same files as in one go', async (id) => {
  const whole = await judgeOnStack(id, { batchesPerStep: 400 });
  const split = await judgeOnStack(id, { batchesPerStep: BATCHES_PER_STEP });
  expect(whole.invocations).toBe(1);
  expect(whole.summary).toMatchObject(id === 'site' ? { changes: { removed: 1 } } : { list: { rows: 25 } });
  expect(split.invocations).toBeGreaterThan(10);
  expect(split.hashes).toEqual(whole.hashes);
  expect(split).toMatchObject({ judged: true, drafts: [] });
});

test('so does a crawl of format 1, whose pages are extracted again', async () => {
  const whole = await judgeOnStack('older', { batchesPerStep: 400 });
  const split = await judgeOnStack('older', { batchesPerStep: BATCHES_PER_STEP });
  expect([whole.invocations, split.invocations > 5]).toEqual([1, true]);
  expect(split.hashes).toHaveProperty([KEYS.result(4, 0)]);
  expect(split.hashes).toEqual(whole.hashes);
});

test('lost, repeated and late messages and dying invocations change no byte', {
  timeout: 20_000 + RUNS * 3000,
}, async () => {
  const whole = await judgeOnStack('site', {});
  for (let seed = 1; seed <= RUNS; seed++) {
    const split = await judgeOnStack('site', { batchesPerStep: BATCHES_PER_STEP, seed, faultRate: 0.1 });
    expect(split.hashes, `seed ${seed}`).toEqual(whole.hashes);
    expect(split, `seed ${seed}`).toMatchObject({ judged: true, drafts: [] });
  }
});

test('a round that finishes a step is no failed attempt, even if every message between steps is lost', async () => {
  const split = await judgeOnStack('list', { batchesPerStep: 200, losesAll: true });
  expect(split.invocations).toBeGreaterThan(3);
  expect(split.judged).toBe(true);
});

test('steps that all throw do not prompt each other for ever', async () => {
  const isDenied = (key) => key.startsWith(DRAFTS_FOLDER);
  const split = await judgeOnStack('site', { batchesPerStep: 5, isDenied });
  expect(split).toMatchObject({ judged: false, judgingError: expect.stringContaining('Access denied') });
});

test('a step that always dies ends the judging, and its drafts are deleted', async () => {
  const diesAt = (key) => key === FILES.pages;
  const split = await judgeOnStack('site', { batchesPerStep: BATCHES_PER_STEP, diesAt });
  expect(split).toMatchObject({ judged: false, drafts: [], judgingError: expect.stringContaining('worker died') });
});
