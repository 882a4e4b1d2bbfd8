// Spreads parsing and compression over the machine's cores. This thread takes whatever the others have no room for.
import {
  archive,
  type Extraction,
  type ExtractionJob,
  type Extractor,
  extract,
} from '../../functions/fetch/extraction.ts';
import type { Content } from '../../shared/formats/content.ts';
import { linksOf } from '../../shared/formats/html/link-columns.ts';
import type { ExtractionReply, ExtractionRequest } from './extraction.worker.ts';
import { type ExtractionThread, MAX_THREADS, takeThread } from './extraction-thread.ts';

interface Pending {
  readonly job: ExtractionJob;
  resolve(extraction: Promise<Extraction>): void;
}

interface PoolThread {
  readonly started: ExtractionThread;
  readonly jobs: Map<number, Pending>;
  /** A message costs a tenth of a page, so the jobs of one turn of the event loop go together. */
  readonly unsent: ExtractionRequest[];
  /** Of the jobs' bodies. */
  bytes: number;
}

/** Of the bodies that wait for one thread: enough that it has work while this thread is busy with a batch. */
const BYTES_EACH = 2_000_000;
/** Warming up a parser in this thread takes a third of a second, so at first a thread is given much more. */
const SHORT_CRAWL = { bytes: 100_000_000, bytesEach: 8_000_000 };
/** Once every thread has this much, another is started. */
const BYTES_TO_KEEP_BUSY = 80_000;
/** A seed and its sitemap are done before a thread has started. */
const JOBS_BEFORE_HELP = 2;

/** If it `expectsMany` jobs, the first thread starts at once, while its core has nothing else to do. */
export function extractionPool(expectsMany: boolean): { readonly extract: Extractor; close(): Promise<void> } {
  const threads: PoolThread[] = [];
  let [count, allBytes] = [0, 0];

  function addThread(): void {
    if (threads.length < MAX_THREADS && threads.every(({ started }) => started.isReady))
      threads.push(joinPool((ended) => threads.splice(threads.indexOf(ended), 1)));
  }
  if (expectsMany) addThread();

  return {
    extract(job) {
      const id = ++count;
      allBytes += job.download.body.length;
      const room = allBytes < SHORT_CRAWL.bytes ? SHORT_CRAWL.bytesEach : BYTES_EACH;
      const withRoom = threads.filter(({ started, bytes }) => started.isReady && bytes < room);
      const idle = withRoom.find(({ bytes }) => bytes < BYTES_TO_KEEP_BUSY);
      if (!idle && id > JOBS_BEFORE_HELP) addThread();
      const thread = idle ?? withRoom.sort((a, b) => a.bytes - b.bytes)[0];
      if (!thread) return extract(job);

      Atomics.add(thread.started.backlog, 0, job.download.body.length);
      if (thread.unsent.push({ id, job }) === 1)
        setImmediate(() => thread.started.worker.postMessage(thread.unsent.splice(0)));
      thread.bytes += job.download.body.length;
      return new Promise((resolve) => thread.jobs.set(id, { job, resolve }));
    },
    async close() {
      await Promise.all(threads.map(({ started }) => started.worker.terminate()));
    },
  };
}

async function extractionIn(
  { warcRecord, content: json, links }: ExtractionReply,
  job: ExtractionJob,
): Promise<Extraction> {
  const content: Content = JSON.parse(json);
  if (content.raw) Object.assign(content.raw, { links: linksOf(links) });
  return { content, warcRecord: warcRecord ?? (await archive(job)) };
}

/** `retire` makes room for another, after an exception has ended a thread that had been working. */
function joinPool(retire: (thread: PoolThread) => void): PoolThread {
  const started = takeThread();
  const thread: PoolThread = { started, jobs: new Map(), unsent: [], bytes: 0 };
  started.worker.on('message', (replies: ExtractionReply[] | 'ready') => {
    if (replies === 'ready') return;
    for (const reply of replies) {
      const { job, resolve } = thread.jobs.get(reply.id) as Pending;
      thread.jobs.delete(reply.id);
      thread.bytes -= job.download.body.length;
      resolve(extractionIn(reply, job));
    }
  });
  started.worker.on('error', (error: NodeJS.ErrnoException) => {
    if (started.isReady) retire(thread);
    // This thread does its jobs again, so that only the one that threw fails. It must not run out of memory too.
    const isOutOfMemory = error.code === 'ERR_WORKER_OUT_OF_MEMORY';
    for (const { job, resolve } of thread.jobs.values()) resolve(isOutOfMemory ? Promise.reject(error) : extract(job));
  });
  return thread;
}
