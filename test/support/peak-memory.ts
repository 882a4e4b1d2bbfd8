// One scheduled crawl through the built discover, fetch and render, on emulated AWS, with each function's peak memory.
import { mkdtempDisposableSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { connectToStack } from '../../shared/aws/stack.ts';
import { readState } from '../../shared/pipeline/state.ts';
import { STACK_NAME, startAws } from './aws.ts';
import { builtFunctions, runFunctions } from './lambda.ts';

const POLL_MS = 100;
/** As a stack's event source mapping gives them. */
const FETCH_MESSAGES_AT_ONCE = 10;

function megabytesOf(pid, file, field) {
  return (
    Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(readFileSync(`/proc/${pid}/${file}`, 'utf8'))?.[1] ?? 0) / 1024
  );
}

function childrenOf(pid) {
  return readdirSync(`/proc/${pid}/task`).flatMap(
    (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [],
  );
}

/** Chromium's processes share much, which a proportional size counts once. */
function treeMegabytes(pid) {
  try {
    return childrenOf(pid).reduce((sum, child) => sum + treeMegabytes(child), megabytesOf(pid, 'smaps_rollup', 'Pss'));
  } catch {
    // It ended under the reader.
    return 0;
  }
}

/**
 * Runs until the crawling is over, or `until` holds of the crawl's state. Each function has one process, so it meets
 * everything. A function that runs out of heap fails the run, and `heapMb` makes that happen sooner.
 * With `recrawl`, a first run is judged too, and the state is that of a second.
 */
export async function measureCrawl({
  config,
  list = undefined,
  heapMb = undefined,
  recrawl = false,
  until = (_state) => false,
}) {
  using folder = mkdtempDisposableSync(join(tmpdir(), 'botsight-list-'));
  const listFile = list && join(folder.path, 'list.csv');
  if (list)
    writeFileSync(listFile, list.map(({ url, expected }) => `${url}${expected ? `,${expected}` : ''}\n`).join(''));
  const crawl = { name: 'measured', schedule: 'rate(1 day)', render: 'never', rate: 0, list: listFile, ...config };
  const aws = await startAws();
  const functions = builtFunctions({ crawls: [crawl] }, { discover: 1, fetch: 1, render: 1, verify: 1 })
    .filter(({ stage }) => recrawl || stage !== 'verify')
    .map((lambda) => ({
      ...lambda,
      memoryMb: heapMb ?? lambda.memoryMb,
      batchSize: lambda.stage === 'fetch' ? FETCH_MESSAGES_AT_ONCE : 1,
    }));
  const stages = Object.fromEntries(
    functions.map(({ stage, memoryMb }) => [stage, { memoryMb, peakMb: 0, longestMs: 0 }]),
  );
  const note = (stage, megabytes) => (stages[stage].peakMb = Math.max(stages[stage].peakMb, Math.round(megabytes)));
  const lambda = runFunctions(functions, ({ stage, pid, wallMs }) => {
    note(stage, megabytesOf(pid, 'status', 'VmHWM'));
    stages[stage].longestMs = Math.max(stages[stage].longestMs, Math.round(wallMs));
  });
  try {
    const stack = await connectToStack(STACK_NAME);
    async function runOn(day, isOver) {
      await stack.queue.send('discover', [{ type: 'schedule', name: 'measured', time: `2026-01-${day}T00:00:00Z` }]);
      for (;;) {
        await lambda.during(sleep(POLL_MS));
        for (const pid of lambda.pidsOf('render')) note('render', treeMegabytes(pid));
        const state = (await readState(stack.table, `measured-202601${day}-000000`))?.state;
        if (state && isOver(state)) return state;
      }
    }
    if (recrawl) await runOn('01', ({ phase }) => phase === 'done');
    return { stages, state: await runOn('02', (state) => state.phase !== 'crawling' || until(state)) };
  } finally {
    await lambda.stop();
    await aws.close();
  }
}
