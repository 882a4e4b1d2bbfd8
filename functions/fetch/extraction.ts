// The part of a fetch that takes processor time. It is data in and data out, so that it can run on any thread.

import { type Content, type Reading, readContent } from '../../shared/formats/content.ts';
import { type EncodedRecord, warcResponse } from '../../shared/formats/warc.ts';
import type { Role } from '../../shared/model/records.ts';
import type { Download } from '../../shared/net/response-cache.ts';

export interface ExtractionJob extends Reading {
  readonly role: Role;
  readonly download: Download;
}

export interface Extraction {
  readonly warcRecord: EncodedRecord;
  readonly content: Content;
}

export type Extractor = (job: ExtractionJob) => Promise<Extraction>;

export function archive({ url, download }: ExtractionJob): Promise<EncodedRecord> {
  const { fetchedAt, status, headers, body, truncated } = download;
  return warcResponse({ url, at: fetchedAt, status, headers, body, truncated });
}

export const extract: Extractor = async (job) => ({
  content: await readContent(job.download, job),
  warcRecord: await archive(job),
});

/** A string that was cut from a document keeps all of it in memory, at up to two bytes a character. A copy does not. */
export const extractAndCopy: Extractor = async (job) => {
  const { content, warcRecord } = await extract(job);
  return { content: content.raw ? structuredClone(content) : content, warcRecord };
};
