// What outlives a crawl on a stack: its counts, as tables, and the whole summary of a schedule's run.
import { checkedPages, type SegmentCounts, type Summary } from '../../model/results.ts';
import type { Blobs } from '../blobs.ts';
import { writeJson } from '../packing.ts';
import type { Table, TableOf } from '../tables/columns.ts';
import { writeTable } from '../tables/table-writer.ts';
import { summaryKey, trendFolder } from './layout.ts';

interface OfCrawl {
  readonly crawl: string;
}

const CRAWL = { type: 'text', meaning: "The crawl's id" } as const;

const CRAWLS: Table<Summary & OfCrawl & { readonly schedule: string | undefined }> = {
  name: 'crawls',
  rowForEach: 'crawl that was judged',
  columns: {
    crawl: CRAWL,
    schedule: { type: 'text', meaning: "Its schedule's name. Null if the command started it" },
    origin: { type: 'text', meaning: 'Where the first seed ended' },
    mode: { type: 'text', meaning: '`site` or `list`' },
    startedAt: { type: 'time', meaning: 'In UTC', value: (row) => Date.parse(row.startedAt) },
    endedAt: { type: 'time', meaning: 'In UTC', value: (row) => Date.parse(row.endedAt) },
    complete: { type: 'boolean', meaning: 'False if a budget, a stop or a failure left URLs unvisited' },
    failure: { type: 'text', meaning: 'Why no seed could be crawled, if none could' },
    pages: { type: 'integer', meaning: 'Known pages, without assets', value: (row) => row.urls.pages },
    checked: { type: 'integer', meaning: 'Those of them that the crawl reached', value: checkedPages },
    indexable: { type: 'integer', meaning: 'Those that can be indexed', value: (row) => row.urls.indexable },
    rendered: { type: 'integer', meaning: 'Those on which Chromium ran', value: (row) => row.urls.rendered },
    requests: { type: 'integer', meaning: 'Requests sent', value: (row) => row.crawlStats.requests },
    bytes: { type: 'real', meaning: 'Bytes downloaded', value: (row) => row.crawlStats.bytes },
    responseMs: {
      type: 'real',
      meaning: 'The average time of a response',
      value: ({ crawlStats }) => (crawlStats.requests > 0 ? crawlStats.averageResponseMs : null),
    },
    usd: { type: 'real', meaning: 'What it cost, at list prices', value: (row) => row.cost?.usd },
  },
};

const CRAWL_FINDINGS: TableOf<OfCrawl & { id: string; severity?: string; urls?: number }> = {
  name: 'crawl_findings',
  rowForEach: 'crawl and audit that found something or could not run',
  columns: {
    crawl: CRAWL,
    id: { type: 'text', meaning: 'The audit, such as `broken-link`' },
    severity: { type: 'text', meaning: '`error`, `warning` or `notice`. Null if the audit could not run' },
    urls: { type: 'integer', meaning: 'How many URLs have it. Null if the audit could not run' },
  },
};

const CRAWL_SEGMENTS: Table<OfCrawl & SegmentCounts> = {
  name: 'crawl_segments',
  rowForEach: 'crawl and segment',
  columns: {
    crawl: CRAWL,
    segment: { type: 'text', meaning: 'As in `pages`', value: (row) => row.name },
    pages: { type: 'integer', meaning: 'Its known pages' },
    checked: {
      type: 'integer',
      meaning: 'Those of them that the crawl reached',
      value: ({ pages, notChecked = 0 }) => pages - notChecked,
    },
    indexable: { type: 'integer', meaning: 'Those that can be indexed' },
    errors: { type: 'integer', meaning: 'Those with an error' },
    warnings: { type: 'integer', meaning: 'Those with a warning' },
  },
};

const CRAWL_COVERAGE: TableOf<OfCrawl & { coverage: string; pages: number }> = {
  name: 'crawl_coverage',
  rowForEach: 'crawl and verdict that a page of it has',
  columns: {
    crawl: CRAWL,
    coverage: { type: 'text', meaning: "The verdict's reason, in Search Console's words" },
    pages: { type: 'integer', meaning: 'How many pages have it' },
  },
};

/** Each has one small file for each crawl, and no partitions. */
export const TREND_TABLES: readonly Table[] = [CRAWLS, CRAWL_FINDINGS, CRAWL_SEGMENTS, CRAWL_COVERAGE];

/** A crawl that is resumed and judged again replaces what it left before. */
export async function writeHistory(bucket: Blobs, summary: Summary, schedule: string | undefined): Promise<void> {
  const crawl = summary.id;
  function write<Row>(table: Table<Row & OfCrawl>, rows: readonly Row[]): Promise<void> {
    const withCrawl = rows.map((row) => ({ ...row, crawl }));
    return writeTable(bucket, table, withCrawl, `${trendFolder(table)}${crawl}.parquet`);
  }
  const coverage = Object.entries(summary.coverage).map(([coverage, pages]) => ({ coverage, pages }));
  await Promise.all([
    write(CRAWL_FINDINGS, [...summary.findings, ...summary.skippedAudits.map((id) => ({ id }))]),
    write(CRAWL_SEGMENTS, summary.sections),
    write(CRAWL_COVERAGE, coverage),
    schedule && writeJson(bucket, summaryKey(schedule, crawl), summary),
  ]);
  // Last, since a crawl without its rows of findings would read as one that has none.
  await write(CRAWLS, [{ ...summary, schedule }]);
}
