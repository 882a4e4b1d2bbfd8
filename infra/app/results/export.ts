import { open } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { getSystemErrorMessage } from 'node:util';
import { newFindingsOf } from '../../../shared/analysis/causes/new-findings.ts';
import { UsageError } from '../../../shared/model/errors.ts';
import type { Summary } from '../../../shared/model/results.ts';
import { BOM } from '../../../shared/report/csv.ts';
import { documentLines } from '../../../shared/report/documents.ts';
import { type Excerpt, excerptsOf } from '../../../shared/report/excerpt.ts';
import { JUNIT_EXAMPLES, junitReport } from '../../../shared/report/junit.ts';
import { MARKDOWN_EXAMPLES, markdownReport } from '../../../shared/report/markdown.ts';
import { sitemapFiles, sitemapIndex } from '../../../shared/report/sitemap-xml.ts';
import { ticketsCsv, ticketsMarkdown } from '../../../shared/report/tickets.ts';
import type { Chunks } from '../../../shared/store/blobs.ts';
import type { JudgedCrawl } from '../../../shared/store/stored-results.ts';
import { csvChunks } from '../query/csv.ts';
import { openJudgedCrawl } from './folder.ts';
import { fetchStoredPages } from './stored-pages.ts';
import { streamTickets } from './tickets.ts';

const EXPORTS = {
  junit: async (crawl) => [
    junitReport(...(await newsOf(crawl, JUNIT_EXAMPLES)), crawl.plan.config.failOn ?? 'warning'),
  ],
  markdown: async (crawl) => [markdownReport(...(await newsOf(crawl, MARKDOWN_EXAMPLES)))],
  tickets: async ({ summary }, out, folder) =>
    /\.csv$/i.test(out ?? '') ? ticketsCsv(streamTickets(folder)) : ticketsMarkdown(streamTickets(folder), summary),
  'tickets-csv': async (_crawl, _out, folder) => ticketsCsv(streamTickets(folder)),
  sitemap: async (crawl, out) => [await sitemap(crawl, out)],
  documents: (crawl, _out, folder) => fetchStoredPages(folder).then(() => documentLines(crawl)),
  links: async (_crawl, _out, folder) => links(folder),
} satisfies Record<string, (crawl: JudgedCrawl, out: string | undefined, folder: string) => Promise<Chunks>>;

/** To the file `out`, or else to standard output. */
export async function exportCrawl(
  folder: string,
  format: keyof typeof EXPORTS,
  out?: string,
): Promise<{ complete: boolean }> {
  const crawl = await openJudgedCrawl(folder);
  const chunks = await EXPORTS[format](crawl, out, folder);
  await (out === undefined ? pipeline(chunks, process.stdout, { end: false }) : save(out, chunks));
  return { complete: crawl.summary.complete };
}

async function* links(folder: string): AsyncGenerator<string> {
  using session = await (await import('../query/session.ts')).openQuerySession(folder);
  yield* csvChunks(session.stream('select * from links'), BOM);
}

async function save(path: string, chunks: Chunks): Promise<void> {
  const file = await open(path, 'w').catch(({ errno }) => {
    throw new UsageError(`Cannot write ${path}: ${getSystemErrorMessage(errno)}`);
  });
  await pipeline(chunks, file.createWriteStream());
}

async function newsOf(crawl: JudgedCrawl, maxExamples: number): Promise<[Summary, Map<string, Excerpt>]> {
  const { summary, findings } = await newFindingsOf(crawl);
  return [summary, await excerptsOf(findings, maxExamples)];
}

/** The sitemap. If it takes several files, they are written beside `out`, and this is their index. */
async function sitemap({ rows }: JudgedCrawl, out: string | undefined): Promise<string> {
  const urls: string[] = [];
  for await (const { url, kind, indexable } of rows()) if (indexable && kind === 'page') urls.push(url);
  const files = sitemapFiles(urls);
  if (files.length === 1) return files.join('');
  if (out === undefined) throw new UsageError(`This sitemap takes ${files.length} files. Name its index with --out.`);

  const { dir, name, ext } = parse(out);
  const parts = files.map((content, index) => ({ content, file: `${name}-${index + 1}${ext}` }));
  for (const { file, content } of parts) await save(join(dir, file), [content]);
  return sitemapIndex(parts.map(({ file }) => new URL(`/${encodeURIComponent(file)}`, urls[0]).href));
}
