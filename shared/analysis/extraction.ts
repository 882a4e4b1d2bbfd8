// Runs the config's extraction rules on the stored pages, so that a new rule needs no new crawl. What each rule found
// is stored by batch, and is not looked for again.
import pMap from 'p-map';
import { describeRule, type Extracted, isFailure, type Outcome, type Rule } from '../formats/extraction/rule.ts';
import type { Fetched, UrlRecord } from '../model/records.ts';
import type { Blobs } from '../store/blobs.ts';
import { KEYS } from '../store/layout.ts';
import { readJson, writeJson } from '../store/packing.ts';
import { readHtml } from '../store/stored-bodies.ts';
import { type OpenBatch, publishedBatches, readBatch, type StoredCrawl } from '../store/stored-crawl.ts';

/** By `describeRule`, and then by `pageKey`. */
type Stored = Record<string, Record<string, Outcome>>;

type HtmlRecord = UrlRecord & Fetched;

export interface ExtractionTask {
  readonly batch: number;
  /** The rules that other batches gave up. */
  readonly givenUp: readonly string[];
  readonly limitMs?: number;
}

/** For one rule on one page. A sound rule takes a few milliseconds, and a tree of the largest page under a second. */
const LIMIT_MS = 3000;
const PAGES_AT_ONCE = 16;
const NOT_STORED: Outcome = { failure: 'could not run, since the page is missing from warc/' };
const NONE: Extracted = {};

export const hasRules = ({ plan }: Pick<StoredCrawl, 'plan'>): boolean => Object.keys(plan.config.extract).length > 0;

const isHtmlPage = (record: UrlRecord): record is HtmlRecord => record.outcome === 'fetched' && !!record.raw;

/** A crawl that is resumed may render a page later. */
const pageKey = ({ url, render }: HtmlRecord): string => (render?.dom ? `rendered ${url}` : url);

/** `run` does `extractBatch`, on any of `workers` cores. */
export async function extractBatches(
  batches: readonly number[],
  workers: number,
  run: (task: ExtractionTask) => Promise<readonly string[]>,
): Promise<void> {
  const givenUp = new Set<string>();
  async function extract(batch: number): Promise<void> {
    for (const name of await run({ batch, givenUp: [...givenUp] })) givenUp.add(name);
  }
  await pMap(batches, extract, { concurrency: workers });
}

/** Stores what the rules find in one batch, trying again where they failed before. Returns the rules that it gave up. */
export async function extractBatch(crawl: StoredCrawl, out: Blobs, task: ExtractionTask): Promise<readonly string[]> {
  const { records } = await readBatch(crawl.blobs, task.batch);
  const { stored, givenUp } = await complete(crawl, records, task, (known) => known === undefined || isFailure(known));
  if (givenUp) await writeJson(out, KEYS.extracted(task.batch), stored);
  return givenUp ?? [];
}

/** Gives the records again, and each one's outcomes. It runs only what `extractBatch` has not. */
export async function withExtracted(
  crawl: StoredCrawl,
  { batch, records: opened }: Pick<OpenBatch, 'batch' | 'records'>,
): Promise<{ records: Iterable<UrlRecord>; extractedFrom(record: UrlRecord): Extracted }> {
  if (!hasRules(crawl)) return { records: opened, extractedFrom: () => NONE };
  const records = [...opened];
  const { stored } = await complete(crawl, records, { batch, givenUp: [] }, (known) => known === undefined);
  const rules = Object.entries(crawl.plan.config.extract).map(
    ([name, rule]) => [name, stored[describeRule(rule)]] as const,
  );
  const extractedFrom = (record: UrlRecord): Extracted =>
    isHtmlPage(record)
      ? Object.fromEntries(rules.map(([name, found]) => [name, found?.[pageKey(record)] as Outcome]))
      : NONE;
  return { records, extractedFrom };
}

/** Whether the crawl has the bodies for a new rule, judging by its first page. */
export async function hasStoredPages({ blobs, manifest }: StoredCrawl): Promise<boolean> {
  for (const batch of publishedBatches(manifest)) {
    const page = (await readBatch(blobs, batch)).records.find(isHtmlPage);
    if (page) return (await readHtml(blobs, page)) !== undefined;
  }
  return true;
}

/** `givenUp` is missing if there was nothing to run. */
async function complete(
  { blobs, plan }: StoredCrawl,
  records: readonly UrlRecord[],
  { batch, givenUp, limitMs = LIMIT_MS }: ExtractionTask,
  isDue: (known: Outcome | undefined) => boolean,
): Promise<{ stored: Stored; givenUp?: readonly string[] }> {
  const rules: Readonly<Record<string, Rule>> = plan.config.extract;
  const before = (await readJson<Stored>(blobs, KEYS.extracted(batch))) ?? {};
  const stored: Stored = Object.fromEntries(
    Object.values(rules)
      .map(describeRule)
      .map((key) => [key, before[key] ?? {}]),
  );
  const foundBy = new Map(
    Object.entries(rules).map(([name, rule]) => [name, stored[describeRule(rule)] as Stored[string]]),
  );
  const due = records
    .filter(isHtmlPage)
    .map((record) => ({
      record,
      rules: [...foundBy].flatMap(([name, found]) => (isDue(found[pageKey(record)]) ? name : [])),
    }))
    .filter(({ rules }) => rules.length > 0);
  if (due.length === 0) return { stored };

  const { RuleRunner } = await import('../formats/extraction/rule-runner.ts');
  const runner = new RuleRunner(rules, limitMs, givenUp);
  while (due.length > 0) {
    const jobs = await pMap(due.splice(0, PAGES_AT_ONCE), async ({ record, rules }) => {
      const html = await readHtml(blobs, record);
      return { key: pageKey(record), url: record.url, html: html ?? '', isStored: html !== undefined, rules };
    });
    const outcomes = runner.run(jobs);
    for (const [at, { key, isStored, rules }] of jobs.entries())
      for (const [place, name] of rules.entries())
        (foundBy.get(name) as Stored[string])[key] = isStored ? (outcomes[at]?.[place] as Outcome) : NOT_STORED;
  }
  return { stored, givenUp: runner.givenUp };
}
