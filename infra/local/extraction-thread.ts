// Starts the threads that parse pages. It imports little, so that one can start while the rest of a crawl's code loads.
import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';

/** Beyond four, the thread that does the requests is the limit. */
export const MAX_THREADS = Math.min(availableParallelism() - 1, 4);

export interface ExtractionThread {
  readonly worker: Worker;
  /** Whether it has loaded its code. It is false for good if that failed. */
  isReady: boolean;
  /** The bytes of the bodies that it has been given, and has yet to begin. Both threads change it. */
  readonly backlog: Int32Array;
}

let spare: ExtractionThread | undefined;

function startThread(): ExtractionThread {
  const backlog = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  // The host program's own flags, such as --input-type, would keep the thread from starting.
  const worker = new Worker(new URL(`./extraction.worker${extname(import.meta.url)}`, import.meta.url), {
    execArgv: [],
    workerData: backlog,
  });
  const thread = { worker, isReady: false, backlog };
  // A thread that cannot start gets no job.
  worker.on('error', () => {}).once('message', () => Object.assign(thread, { isReady: true }));
  return thread;
}

/** It keeps no process alive. */
export function startSpareThread(): void {
  if (MAX_THREADS === 0) return;
  spare ??= startThread();
  spare.worker.unref();
}

export function takeThread(): ExtractionThread {
  const thread = spare ?? startThread();
  spare = undefined;
  thread.worker.ref();
  return thread;
}
