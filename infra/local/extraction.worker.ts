import { parentPort } from 'node:worker_threads';
import { type Extraction, type ExtractionJob, extract } from '../../functions/fetch/extraction.ts';
import { columnsOf, type LinkColumns } from '../../shared/formats/html/link-columns.ts';

/** Facts travel as JSON and links as columns, which are quicker to copy between threads than many small objects. */
export type ExtractionReply = {
  readonly id: number;
  readonly warcRecord: Extraction['warcRecord'];
  readonly content: string;
  readonly links: LinkColumns;
};

parentPort?.on('message', async ({ id, job }: { id: number; job: ExtractionJob }) => {
  const { warcRecord, content } = await extract(job);
  const { raw } = content;
  parentPort?.postMessage({
    id,
    // A view would take all of zlib's buffer with it.
    warcRecord: { ...warcRecord, bytes: new Uint8Array(warcRecord.bytes) },
    content: JSON.stringify({ ...content, raw: raw && { ...raw, links: [] } }),
    links: columnsOf(raw?.links ?? []),
  } satisfies ExtractionReply);
});
parentPort?.postMessage('ready');
