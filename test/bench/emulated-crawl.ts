// One crawl through the built handlers, on emulated AWS, with each invocation measured.
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { sqsClient } from '../../shared/aws/clients.ts';
import { sqsQueue } from '../../shared/aws/sqs-queue.ts';
import { SWEEP_SECONDS } from '../../shared/pipeline/topology.ts';
import { STACK_NAME, startAws } from '../support/aws.ts';
import { builtFunctions, runFunctions } from '../support/lambda.ts';
import { BOTSIGHT, freshPath, timeProcess } from './measure.ts';

const MS_PER_TICK = 10;

/** The CPU time of a process and of all that it has started, such as Chromium. */
export function treeCpuMs(pid) {
  try {
    const ticks = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ').at(-1).split(' ').slice(11, 15);
    const children = readdirSync(`/proc/${pid}/task`).flatMap(
      (thread) => readFileSync(`/proc/${pid}/task/${thread}/children`, 'utf8').match(/\d+/g) ?? [],
    );
    return [...ticks.map((count) => count * MS_PER_TICK), ...children.map(treeCpuMs)].reduce((sum, ms) => sum + ms);
  } catch (error) {
    if (error.code !== 'ENOENT' && error.code !== 'ESRCH') throw error;
    // Either a thread ended under the reader, or the process did, and its parent now has its time.
    return readdirSync('/proc').includes(String(pid)) ? treeCpuMs(pid) : 0;
  }
}

function sizeOf(folder) {
  const files = readdirSync(folder, { recursive: true })
    .map((name) => statSync(join(folder, name)))
    .filter((entry) => entry.isFile());
  return { files: files.length, bytes: files.reduce((sum, { size }) => sum + size, 0) };
}

/** `workers` overrides the topology's, by stage. */
export async function emulatedCrawl(url, flags, workers) {
  const aws = await startAws();
  const invocations = [];
  const cpuMsByPid = new Map();
  const lambda = runFunctions(builtFunctions({ allowHost: '127.0.0.1' }, workers), ({ stage, pid, wallMs }) => {
    const [before, now] = [cpuMsByPid.get(pid), treeCpuMs(pid)];
    const peakKb = readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1];
    cpuMsByPid.set(pid, now);
    invocations.push({ stage, wallMs, cpuMs: now - (before ?? 0), cold: before === undefined, peakMb: peakKb / 1024 });
  });
  const queue = sqsQueue(sqsClient(), () => process.env.BOTSIGHT_DISCOVER_QUEUE);
  const sweeps = setInterval(() => queue.send('discover', [{ type: 'sweep' }]), SWEEP_SECONDS * 1000);
  const out = freshPath();
  try {
    await lambda.during(timeProcess([...BOTSIGHT, 'crawl', url, '--stack', STACK_NAME, '--out', out, ...flags]));
  } finally {
    clearInterval(sweeps);
    await lambda.stop();
    await aws.close();
  }
  const summary = JSON.parse(readFileSync(`${out}/summary.json`, 'utf8'));
  return { invocations, logs: lambda.logs, summary, downloaded: sizeOf(out) };
}
