import { flushCompileCache } from 'node:module';
import { parentPort, workerData } from 'node:worker_threads';
import { archive, type ExtractionJob } from '../../functions/fetch/extraction.ts';
import { readContent } from '../../shared/formats/content.ts';
import { columnsOf, type LinkColumns } from '../../shared/formats/html/link-columns.ts';
import type { EncodedRecord } from '../../shared/formats/warc.ts';
import type { ExtractionThread } from './extraction-thread.ts';

export interface ExtractionRequest {
  readonly id: number;
  readonly job: ExtractionJob;
}

/** Facts travel as JSON and links as columns, which are quicker to copy between threads than many small objects. */
export interface ExtractionReply {
  readonly id: number;
  readonly warcRecord: EncodedRecord | undefined;
  readonly content: string;
  readonly links: LinkColumns;
}

/** With so much waiting, it only parses. The main thread compresses, which is native code and so needs no warming up. */
const BEHIND_BYTES = 800_000;

const backlog: ExtractionThread['backlog'] = workerData;

async function replyTo({ id, job }: ExtractionRequest): Promise<ExtractionReply> {
  const isBehind = Atomics.sub(backlog, 0, job.download.body.length) > BEHIND_BYTES;
  const content = await readContent(job.download, job);
  const record = isBehind ? undefined : await archive(job);
  const { raw } = content;
  return {
    id,
    // A view would take all of its buffer with it.
    warcRecord: record && { ...record, bytes: new Uint8Array(record.bytes) },
    content: JSON.stringify({ ...content, raw: raw && { ...raw, links: [] } }),
    links: columnsOf(raw?.links ?? []),
  };
}

parentPort?.on('message', async (requests: ExtractionRequest[]) => {
  parentPort?.postMessage(await Promise.all(requests.map(replyTo)));
});
parentPort?.postMessage('ready');
// Node would store this thread's compiled code as it exits, but it is terminated.
flushCompileCache();
