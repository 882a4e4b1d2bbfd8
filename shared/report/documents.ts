// The indexable pages of a crawl, as documents for a search index.
import { hash } from 'node:crypto';
import { mainText } from '../formats/html/extract.ts';
import { UsageError } from '../model/errors.ts';
import type { Fetched } from '../model/records.ts';
import type { Blobs } from '../store/blobs.ts';
import { readHtml } from '../store/stored-bodies.ts';
import { readBatches } from '../store/stored-crawl.ts';
import type { JudgedCrawl } from '../store/stored-results.ts';

/** One line of JSON for each. */
export async function* documentLines(crawl: JudgedCrawl): AsyncGenerator<string> {
  /** By where the content is served, which is elsewhere for a canonical that redirects to its page. */
  const wanted = new Map<string, string>();
  const notSampled = new Set<string>();
  for await (const row of crawl.rows()) {
    if (row.indexable) wanted.set(row.redirectTo ?? row.url, row.url);
    if (row.notSampled) notSampled.add(row.url);
  }

  for await (const { records } of readBatches(crawl)) {
    for (const record of records) {
      const url = wanted.get(record.url);
      if (!url || record.outcome !== 'fetched' || !record.raw) continue;
      // It was rendered after all, in a later batch.
      if (record.notSampled && !notSampled.has(record.url)) continue;
      wanted.delete(record.url);
      const { raw, render, fetchedAt } = record;
      const { title, description, lang } = render?.facts ?? raw;
      const text = mainText(await storedHtml(crawl.blobs, record));
      const document = {
        id: hash('sha256', url).slice(0, 32),
        url,
        // A page with another canonical is not indexable.
        canonical: url,
        title,
        description,
        language: lang,
        text,
        hash: hash('sha256', text),
        fetchedAt: new Date(fetchedAt).toISOString(),
      };
      yield `${JSON.stringify(document)}\n`;
    }
  }
}

async function storedHtml(blobs: Blobs, page: Fetched): Promise<string> {
  const html = await readHtml(blobs, page);
  if (html !== undefined) return html;
  const file = (page.render?.dom ?? page.body)?.key ?? 'warc/';
  throw new UsageError(`The pages' text is in the crawl's WARC files, and ${file} is missing or cut short.`);
}
