// Spreads parsing and compression over the machine's cores. This thread takes whatever the others have no room for.
import { availableParallelism } from 'node:os';
import { extname } from 'node:path';
import { Worker } from 'node:worker_threads';
import { type Extraction, type ExtractionJob, type Extractor, extract } from '../../functions/fetch/extraction.ts';
import { linksOf } from '../../shared/formats/html/link-columns.ts';
import type { ExtractionReply } from './extraction.worker.ts';

interface Helper {
  readonly worker: Worker;
  readonly jobs: Map<number, PromiseWithResolvers<Extraction> & { readonly job: ExtractionJob }>;
  ready: boolean;
}

/** Beyond these, the thread that does the requests is the limit. */
const MAX_HELPERS = 4;
/** Of the bodies that wait for one helper: enough that it has work while this thread is busy with a batch. */
const BYTES_EACH = 500_000;
/** A seed and its sitemap are done before a thread has started. */
const JOBS_BEFORE_HELP = 2;

/** If it `expectsMany` jobs, the first helper starts at once, while its core has nothing else to do. */
export function extractionPool(expectsMany: boolean): { readonly extract: Extractor; close(): Promise<void> } {
  const helpers: Helper[] = [];
  const most = Math.min(availableParallelism() - 1, MAX_HELPERS);
  let count = 0;

  function addHelper(): void {
    if (helpers.length < most && helpers.every(({ ready }) => ready))
      helpers.push(startHelper((ended) => helpers.splice(helpers.indexOf(ended), 1)));
  }
  if (expectsMany) addHelper();

  return {
    extract(job) {
      const id = ++count;
      const helper = helpers.find(({ ready, jobs }) => ready && bytesOf(jobs) < BYTES_EACH);
      if (!helper) {
        if (id > JOBS_BEFORE_HELP) addHelper();
        return extract(job);
      }
      const result = Promise.withResolvers<Extraction>();
      helper.jobs.set(id, { ...result, job });
      helper.worker.postMessage({ id, job });
      return result.promise;
    },
    async close() {
      await Promise.all(helpers.map(({ worker }) => worker.terminate()));
    },
  };
}

function bytesOf(jobs: Helper['jobs']): number {
  let bytes = 0;
  for (const { job } of jobs.values()) bytes += job.download.body.length;
  return bytes;
}

function extractionIn({ warcRecord, content: json, links }: ExtractionReply): Extraction {
  const content = JSON.parse(json);
  if (content.raw) content.raw.links = linksOf(links);
  return { warcRecord, content };
}

/** `retire` makes room for another, after an exception has ended a thread that had been working. */
function startHelper(retire: (helper: Helper) => void): Helper {
  // The host program's own flags, such as --input-type, would keep the thread from starting.
  const worker = new Worker(new URL(`./extraction.worker${extname(import.meta.url)}`, import.meta.url), {
    execArgv: [],
  });
  const helper: Helper = { worker, jobs: new Map(), ready: false };
  worker.on('message', (reply: ExtractionReply | 'ready') => {
    helper.ready = true;
    if (reply === 'ready') return;
    helper.jobs.get(reply.id)?.resolve(extractionIn(reply));
    helper.jobs.delete(reply.id);
  });
  worker.on('error', (error: NodeJS.ErrnoException) => {
    if (helper.ready) retire(helper);
    // This thread does its jobs again, so that only the one that threw fails. It must not run out of memory too.
    const isOutOfMemory = error.code === 'ERR_WORKER_OUT_OF_MEMORY';
    for (const { job, resolve } of helper.jobs.values()) resolve(isOutOfMemory ? Promise.reject(error) : extract(job));
  });
  return helper;
}
