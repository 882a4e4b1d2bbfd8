// One crawl through the built discover, fetch and render, on emulated AWS, with each function's peak memory.
import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { connectToStack } from '../../shared/aws/stack.ts';
import { crawlConfigSchema } from '../../shared/model/config.ts';
import { startCrawl } from '../../shared/pipeline/control.ts';
import { createPlan } from '../../shared/pipeline/create-plan.ts';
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
 */
export async function measureCrawl({ config, list = undefined, heapMb = undefined, until = (_state) => false }) {
  const aws = await startAws();
  const functions = builtFunctions({ allowHost: '127.0.0.1' }, { discover: 1, fetch: 1, render: 1 })
    .filter(({ stage }) => stage !== 'verify')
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
    const request = {
      config: crawlConfigSchema.parse({ render: 'never', rate: 0, ...config }),
      list,
      needsCredentials: false,
    };
    await startCrawl(stack, createPlan('measured', request), list);
    for (;;) {
      await lambda.during(sleep(POLL_MS));
      for (const pid of lambda.pidsOf('render')) note('render', treeMegabytes(pid));
      const state = (await readState(stack.table, 'measured'))?.state;
      if (state && (state.phase !== 'crawling' || until(state))) return { stages, state };
    }
  } finally {
    await lambda.stop();
    await aws.close();
  }
}
