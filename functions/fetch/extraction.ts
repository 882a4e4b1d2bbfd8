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

export const extract: Extractor = async (job) => {
  const { url, download } = job;
  const content = await readContent(download, job);
  return { content, warcRecord: await warcResponse({ ...download, url, at: download.fetchedAt }) };
};
