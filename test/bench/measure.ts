import { spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { debianProgram } from './tools.ts';

export const BOTSIGHT = [
  process.execPath,
  fileURLToPath(new URL('../../infra/launcher/botsight.mjs', import.meta.url)),
];

const LIBRARY = new URL('../../dist/library.js', import.meta.url).href;

/** A program that has the library as `botsight`, and `fs`. */
export const usingLibrary = (code) => [
  process.execPath,
  '--input-type=module',
  '-e',
  `import * as botsight from '${LIBRARY}'; import fs from 'node:fs'; ${code}`,
];

const workFolder = mkdtempSync(join(tmpdir(), 'botsight-bench-'));
process.on('exit', () => rmSync(workFolder, { recursive: true, force: true }));

/** A path that does not exist yet, and is removed when the benchmark ends. */
export const freshPath = (name = 'out') => join(mkdtempSync(join(workFolder, 'run-')), name);

/** Times one whole process, and reads its peak memory from GNU time. */
export async function timeProcess(command, options = {}) {
  const usage = freshPath('usage');
  const time = debianProgram('/usr/bin/time', 'time');
  const startedAt = performance.now();
  const child = spawn(time, ['-f', '%M', '-o', usage, ...command], { stdio: ['ignore', 'pipe', 'pipe'], ...options });
  const [code, stdout, stderr] = await Promise.all([
    new Promise((resolve) => child.on('close', resolve)),
    text(child.stdout),
    text(child.stderr),
  ]);
  const seconds = (performance.now() - startedAt) / 1000;
  if (code !== 0) throw new Error(`${command.join(' ')} exited with ${code}: ${stderr.slice(-2000)}`);
  return { seconds, peakMb: Math.round(Number(readFileSync(usage, 'utf8')) / 1024), stdout, stderr };
}

/** The peak memory so far of a process that is still running. */
export const peakMbOf = (pid) =>
  Math.round(Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1]) / 1024);

/** The run with the median time. */
export async function medianRun(count, run) {
  const runs = [];
  while (runs.length < count) runs.push(await run());
  return runs.sort((a, b) => a.seconds - b.seconds)[count >> 1];
}

export function demand(holds, what) {
  if (!holds) throw new Error(`Missed: ${what}`);
}

export const jsonLines = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
