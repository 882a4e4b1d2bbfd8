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

interface Helper {
  readonly thread: ExtractionThread;
  readonly jobs: Map<number, Pending>;
  /** Of the jobs' bodies. */
  bytes: number;
}

/** Of the bodies that wait for one helper: enough that it has work while this thread is busy with a batch. */
const BYTES_EACH = 500_000;
/** Warming up a parser in this thread takes a third of a second, so at first a helper is given much more. */
const SHORT_CRAWL = { bytes: 100_000_000, bytesEach: 8_000_000 };
/** A helper with more only parses. This thread compresses, which is native code and so needs no warming up. */
const BYTES_TO_KEEP_BUSY = 80_000;
/** A seed and its sitemap are done before a thread has started. */
const JOBS_BEFORE_HELP = 2;

/** If it `expectsMany` jobs, the first helper starts at once, while its core has nothing else to do. */
export function extractionPool(expectsMany: boolean): { readonly extract: Extractor; close(): Promise<void> } {
  const helpers: Helper[] = [];
  let [count, allBytes] = [0, 0];

  function addHelper(): void {
    if (helpers.length < MAX_THREADS && helpers.every(({ thread }) => thread.isReady))
      helpers.push(startHelper((ended) => helpers.splice(helpers.indexOf(ended), 1)));
  }
  if (expectsMany) addHelper();

  return {
    extract(job) {
      const id = ++count;
      allBytes += job.download.body.length;
      const room = allBytes < SHORT_CRAWL.bytes ? SHORT_CRAWL.bytesEach : BYTES_EACH;
      const withRoom = helpers.filter(({ thread, bytes }) => thread.isReady && bytes < room);
      const idle = withRoom.find(({ bytes }) => bytes < BYTES_TO_KEEP_BUSY);
      if (!idle && id > JOBS_BEFORE_HELP) addHelper();
      const helper = idle ?? withRoom.sort((a, b) => a.bytes - b.bytes)[0];
      if (!helper) return extract(job);

      helper.thread.worker.postMessage({ id, job, archives: helper === idle } satisfies ExtractionRequest);
      helper.bytes += job.download.body.length;
      return new Promise((resolve) => helper.jobs.set(id, { job, resolve }));
    },
    async close() {
      await Promise.all(helpers.map(({ thread }) => thread.worker.terminate()));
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
function startHelper(retire: (helper: Helper) => void): Helper {
  const thread = takeThread();
  const helper: Helper = { thread, jobs: new Map(), bytes: 0 };
  thread.worker.on('message', (reply: ExtractionReply | 'ready') => {
    if (reply === 'ready') return;
    const { job, resolve } = helper.jobs.get(reply.id) as Pending;
    helper.jobs.delete(reply.id);
    helper.bytes -= job.download.body.length;
    resolve(extractionIn(reply, job));
  });
  thread.worker.on('error', (error: NodeJS.ErrnoException) => {
    if (thread.isReady) retire(helper);
    // This thread does its jobs again, so that only the one that threw fails. It must not run out of memory too.
    const isOutOfMemory = error.code === 'ERR_WORKER_OUT_OF_MEMORY';
    for (const { job, resolve } of helper.jobs.values()) resolve(isOutOfMemory ? Promise.reject(error) : extract(job));
  });
  return helper;
}
