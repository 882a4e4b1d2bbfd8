// The two passes that each crawl of a comparison goes through, as steps: the index, and the audits.
import { AUDITS_BY_ID } from '../audits/catalog.ts';
import type { Blobs } from '../store/blobs.ts';
import { keepingBatches, publishedBatches, type StoredCrawl } from '../store/stored-crawl.ts';
import type { Audited, Part } from './audit-part.ts';
import { auditParts, auditRobotsFiles, splitIntoParts } from './audit-pass.ts';
import { findDropped, type LaterCrawl } from './diff/dropped.ts';
import { readEarlierRows } from './diff/earlier-rows.ts';
import { type Outlined, outlineCrawl } from './diff/outline.ts';
import type { Extent } from './extent.ts';
import { extentOf } from './extent.ts';
import type { JoinedImports } from './imports/join.ts';
import { joinImports } from './imports/join.ts';
import { indexCrawl, surveyBatches } from './index/build.ts';
import type { IndexedCrawl } from './index/indexed-crawl.ts';
import { findMissing, searchBatches } from './index/linked-fragments.ts';
import { prepareLinksCsv } from './links-csv.ts';
import type { Pieces } from './part-files.ts';
import { siteDataOf, siteOf } from './site-view.ts';
import { sitemapSources } from './sitemap-sources.ts';
import type { StepResult, StepResults, Steps } from './steps.ts';
import type { Workers } from './tasks.ts';

/** One judging: where it writes, and who does its steps and their tasks. */
export interface Job {
  readonly out: Blobs;
  readonly workers: Workers;
  readonly steps: Steps;
}

/** Parsing a batch's pages takes this many times as long as reading their facts. */
export const PARSING_WEIGHT = 10;

/** A batch of an older format may be extracted again whenever it is read. */
export const batchWeightOf = ({ plan }: StoredCrawl): number => (plan.firstFormat === undefined ? 1 : PARSING_WEIGHT);

/** In fields that are read apart, since few steps need them all. */
interface IndexStep {
  readonly index: IndexedCrawl['index'];
  readonly starts: Pick<IndexedCrawl, 'seeds' | 'list'>;
  readonly facts: Pick<IndexedCrawl, 'origin' | 'robotsFiles' | 'crawlStats'>;
  readonly fragments: Parameters<typeof findMissing>[0];
  /** From `findDropped`. Empty unless this is the earlier crawl of a comparison. */
  readonly dropped: Uint8Array;
}

export interface Indexed extends StepResults<IndexStep> {
  readonly stored: StoredCrawl;
  readonly side: 'earlier' | 'later';
  readonly crawl: StepResult<IndexedCrawl>;
  readonly places: Parameters<typeof findMissing>[1];
}

/** With `later`, this is the earlier crawl of a comparison. */
export async function indexPass(
  opened: StoredCrawl,
  { out, workers, steps }: Job,
  later?: StepResult<LaterCrawl>,
): Promise<Indexed> {
  const stored = keepingBatches(opened);
  const side = later ? 'earlier' : 'later';
  const batches = { items: publishedBatches(stored.manifest), weight: batchWeightOf(stored) };
  const surveys = await steps.stream(`${side}/survey`, batches, (some) => surveyBatches(stored, some, workers));

  const results = await steps.run(`${side}/index`, async () => {
    const { crawl, fragments, fragmentBatches, fromGraph } = await indexCrawl(stored, surveys, {
      out,
      workers,
      scratch: `${steps.scratch}${side}/`,
      readGraph: async (traced) => (later ? findDropped(traced, await later()) : new Uint8Array()),
    });
    const { index, seeds, list, origin, robotsFiles, crawlStats } = crawl;
    const facts = { origin, robotsFiles, crawlStats };
    return { index, starts: { seeds, list }, facts, fragments, fragmentBatches, dropped: fromGraph };
  });
  const crawl: StepResult<IndexedCrawl> = async () => ({
    ...stored,
    ...(await results.facts()),
    ...(await results.starts()),
    index: await results.index(),
  });

  const holding = { items: await results.fragmentBatches(), weight: batchWeightOf(stored) };
  const places = await steps.stream(`${side}/places`, holding, async function* (some) {
    yield* searchBatches(stored, some, await results.fragments(), workers);
  });
  return { ...results, stored, side, crawl, places };
}

/** What a comparison needs of the index. */
export async function outlinePass({ side, crawl }: Indexed, { steps }: Job): Promise<StepResult<Outlined>> {
  const { outlined } = await steps.run(`${side}/outline`, async () => ({ outlined: outlineCrawl(await crawl()) }));
  return outlined;
}

/** What is known of the whole site before its pages are audited. */
interface SiteFacts {
  readonly extent: Extent;
  readonly imports: Omit<JoinedImports, 'columns'>;
  readonly skippedAudits: readonly string[];
  readonly files: Part['files'];
  readonly ofRobots: Audited['otherFindings'];
}

export interface Audits extends Omit<Pieces, 'linksCsv'> {
  readonly found: StepResult<SiteFacts>;
  readonly audited: StepResult<Audited>;
}

interface AuditPassOptions {
  /** Without it, only rows and findings are made, as for a comparison. */
  readonly writesFiles: boolean;
  readonly importsFrom: Blobs;
}

/** The later crawl's audits get the earlier rows that `out` holds, if it does. */
export async function auditPass(
  indexed: Indexed,
  { out, workers, steps }: Job,
  options: AuditPassOptions,
): Promise<Audits> {
  const { stored, side } = indexed;
  const { writesFiles, importsFrom } = options;
  const scratch = `${steps.scratch}${side}/`;

  const site = await steps.run(`${side}/site`, async () => {
    const missingFragments = await findMissing(await indexed.fragments(), indexed.places);
    const crawl = await indexed.crawl();
    const extent = extentOf(crawl);
    const { columns, ...imports } = await joinImports({ ...crawl, blobs: importsFrom }, writesFiles ? out : null);
    const earlier = side === 'later' ? await readEarlierRows(out, crawl.index) : undefined;
    const data = siteDataOf(crawl, extent, { earlier, imported: columns, missingFragments });
    const view = siteOf(crawl.plan, data);
    const skippedAudits = [...AUDITS_BY_ID.values()]
      .filter(({ applies }) => applies?.(view) === false)
      .map(({ id }) => id);
    const { index, ...besidesIndex } = data;
    const files = writesFiles ? { linksCsv: await prepareLinksCsv(out, index.links) } : null;
    return {
      forParts: { besidesIndex, files, sitemaps: sitemapSources(crawl) },
      found: { extent, imports, skippedAudits, files, ofRobots: auditRobotsFiles(crawl, view) },
    };
  });

  const parts = splitIntoParts(stored.manifest);
  const weight = batchWeightOf(stored) * (parts[0]?.batches.length || 1);
  const byPart = await steps.divide(`${side}/audit`, { items: parts, weight }, async (some) => {
    const { besidesIndex, ...shared } = await site.forParts();
    const data = { ...besidesIndex, index: await indexed.index() };
    return auditParts(stored, out, some, { ...shared, site: data, scratch }, workers);
  });

  return { found: site.found, audited: joined(site.found, byPart), scratch, parts: parts.length };
}

/** Made apart from the pass, so that it does not keep the index in memory. */
function joined(found: StepResult<SiteFacts>, byPart: StepResult<Audited[][]>): StepResult<Audited> {
  return async () => {
    const [{ ofRobots }, parts] = [await found(), (await byPart()).flat()];
    return {
      runs: parts.flatMap(({ runs }) => runs),
      otherFindings: [...ofRobots, ...parts.flatMap(({ otherFindings }) => otherFindings)],
    };
  };
}
