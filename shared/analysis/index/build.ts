// The first pass over a crawl: all that must be known of the whole site before any one page can be judged.
// Each step adds arrays to those of the step before it, and none changes another's.
import { pMapIterable } from 'p-map';
import { routeOf } from '../../audits/route.ts';
import type { IndexedContent, RowNode, TracedNode } from '../../audits/site.ts';
import { COVERAGE } from '../../googlebot/coverage.ts';
import { originOf } from '../../googlebot/url.ts';
import { type Plan, seedsOf } from '../../model/plan.ts';
import type { Blobs } from '../../store/blobs.ts';
import { publishedBatches, readRobotsFile, readUnvisited, type StoredCrawl } from '../../store/stored-crawl.ts';
import { readList } from '../../store/stored-list.ts';
import { sharedBytes, sharedWords } from '../compact/column.ts';
import { ValueReader } from '../compact/values.ts';
import { CrawlStatsTally } from '../tallies/crawl-stats.ts';
import type { Workers } from '../tasks.ts';
import { coverageOf, kindOf } from '../verdict.ts';
import { findCanonicalRedirects } from './canonical-redirects.ts';
import { Contents } from './contents.ts';
import { confirmMatches, matchKeys, type Pages, withMatchingText } from './duplicates.ts';
import type { CrawlWithGraph, IndexedCrawl } from './indexed-crawl.ts';
import { LikenessKeys } from './likeness-keys.ts';
import type { LinkGraph } from './link-graph.ts';
import { scoreLinks, successorsOf } from './link-score.ts';
import { batchesHolding, LinkedFragments, type WantedFragments } from './linked-fragments.ts';
import { COVERAGES, contentIdOf, type IndexedNodes, type JudgedIndex, nodesOf, type TracedIndex } from './nodes.ts';
import { Survey } from './survey.ts';
import { type BatchSurvey, surveyBatch } from './survey-batch.ts';
import { traceLinks } from './trace.ts';

/** Enough that no worker waits while this thread takes in a batch. */
const BATCHES_AHEAD = 3;

export function surveyBatches(
  crawl: StoredCrawl,
  batches: readonly number[],
  workers: Workers,
): AsyncIterable<BatchSurvey> {
  return pMapIterable(batches, (batch) => workers.run('survey', crawl, crawl.blobs, batch), {
    concurrency: BATCHES_AHEAD * workers.count,
  });
}

interface IndexOptions<Found> {
  readonly out: Blobs;
  readonly workers: Workers;
  /** A folder of `out`. */
  readonly scratch: string;
  /** For whatever else needs the link graph, which is freed before the verdicts take their memory. */
  readonly readGraph: (traced: CrawlWithGraph) => Promise<Found>;
}

interface BuiltIndex<Found> {
  readonly crawl: IndexedCrawl;
  readonly fragments: WantedFragments;
  readonly fragmentBatches: readonly number[];
  readonly fromGraph: Found;
}

/** `surveys` are those of all published batches, in order. */
export async function indexCrawl<Found>(
  stored: StoredCrawl,
  surveys: AsyncIterable<BatchSurvey>,
  { out, workers, scratch, readGraph }: IndexOptions<Found>,
): Promise<BuiltIndex<Found>> {
  await using contents = new Contents(out, `${scratch}contents.jsonl`);
  const likenessKeys = new LikenessKeys(out, `${scratch}likeness-`);
  using traced = await traceCrawl(stored, surveys, { contents, likenessKeys });
  const { crawl, graph, fragments } = traced;
  const fragmentBatches = batchesHolding(fragments.targets, publishedBatches(crawl.manifest), crawl.index);
  const { count, urls } = crawl.index;
  const pages = pagesOf(crawl.index);

  async function inThisThread(): Promise<{ fromGraph: Found; index: Omit<JudgedIndex, 'segments'> }> {
    const [linkScores, fromGraph] = [linkScoresOf(pages, crawl.index, graph, crawl.plan), await readGraph(traced)];
    graph.clear();
    return { fromGraph, index: { ...(await judged(crawl.index, likenessKeys, contents)), linkScores } };
  }
  const [segments, { index, fromGraph }] = await Promise.all([
    workers.run('segments', stored, out, { count, urls, pages }),
    inThisThread(),
  ]);
  return { crawl: { ...crawl, index: { ...index, segments } }, fragments, fragmentBatches, fromGraph };
}

/** An index without verdicts. `forVerdicts` gets what only those need. */
export async function traceCrawl(
  crawl: StoredCrawl,
  surveys: AsyncIterable<BatchSurvey>,
  forVerdicts?: { readonly contents: Contents; readonly likenessKeys: LikenessKeys },
): Promise<CrawlWithGraph & { readonly fragments: WantedFragments }> {
  const { blobs, plan, manifest } = crawl;
  const stored = await Promise.all(manifest.origins.map((origin) => readRobotsFile(blobs, origin)));
  const robotsFiles = stored.filter((file) => file !== undefined);
  const survey = new Survey(manifest.scope, (id, content) => forVerdicts?.contents.add(id, content));
  const fragments = new LinkedFragments();
  const stats = new CrawlStatsTally(manifest, robotsFiles);

  async function add(batch: BatchSurvey): Promise<void> {
    survey.add(batch);
    fragments.add(batch.fragments);
    for (const request of batch.requests) stats.add(request);
    await forVerdicts?.contents.flush();
    await forVerdicts?.likenessKeys.add(batch.likenessKeys);
  }
  for await (const batch of surveys) await add(batch);
  for await (const group of readUnvisited(crawl)) await add(surveyBatch(crawl, group));

  const list = await readList(blobs, plan);
  const seeds = seedsOf(plan.config, list);
  const index = traced(survey, seeds);
  const origin = originOf(routeOf(seeds[0] ?? '', nodesOf(index)).finalUrl);
  return {
    crawl: { ...crawl, index, seeds, list, origin, robotsFiles, crawlStats: stats.result() },
    graph: survey.graph,
    fragments: fragments.finish(),
    [Symbol.dispose]: () => survey.graph.clear(),
  };
}

function traced(survey: Survey, seeds: readonly string[]): TracedIndex {
  const { surveyed, starts } = survey.finish(seeds);
  const { count } = surveyed;
  const asFetched = { ...surveyed, ...traceLinks(survey.graph, count, starts), servedAt: sharedWords(count) };
  return { ...asFetched, servedAt: findCanonicalRedirects(nodesOf(asFetched), count) };
}

/** The ids of the rows that are no assets. */
function pagesOf(index: TracedIndex): Uint32Array {
  const nodes = nodesOf(index);
  return index.rows.filter((id) => kindOf(nodes.at(id) as RowNode<TracedNode>) === 'page');
}

function linkScoresOf(pages: Uint32Array, index: TracedIndex, graph: LinkGraph, { mode }: Plan): Uint32Array {
  const nodes = nodesOf(index);
  // A list's links are not followed, and what only the previous crawl led to is no longer part of the site.
  const scored = pages.filter((id) => mode === 'site' && nodes.at(id).source !== 'previous');
  return scoreLinks(graph, index.count, scored, successorsOf(nodes));
}

async function judged(
  index: TracedIndex,
  likenessKeys: LikenessKeys,
  stored: Contents,
): Promise<Omit<JudgedIndex, 'segments' | 'linkScores'>> {
  const nodes = nodesOf(index);
  const [alone, isComparable] = [new Uint8Array(index.count), new Uint8Array(index.count)];
  for (const node of nodes.values()) {
    const coverage = coverageOf(node, nodes);
    alone[node.id] = COVERAGES.indexOf(coverage);
    isComparable[node.id] = Number(coverage === COVERAGE.indexable && !node.result?.contentUnknown);
  }
  const candidates = index.rows.filter((id) => isComparable[id]);
  const pages: Pages = {
    count: index.count,
    nodeAt: nodes.at,
    async keysOf(rule) {
      const words = await likenessKeys.ofRule(rule);
      return (id, word) => words[2 * ((index.records[contentIdOf(index, id)] as number) - 1) + word] as number;
    },
  };
  const matches = await matchKeys(candidates, pages);

  const wanted = new Uint8Array(index.count);
  for (const ids of [withMatchingText(matches), aroundCanonicals(nodes)])
    for (const id of ids) wanted[contentIdOf(index, id)] = 1;
  const contents = await stored.read(wanted);
  const reader = new ValueReader(contents);
  const contentAt = (id: number): IndexedContent | undefined => reader.get(contentIdOf(index, id));
  const duplicates = confirmMatches(matches, pages, contentAt);

  /** It has the text and the title of a page that Google would choose over it, and declares no canonical. */
  function isCopy(id: number): boolean {
    const original = (duplicates.text[id] as number) - 1;
    return original >= 0 && !nodes.at(id).result?.canonical && contentAt(id)?.title === contentAt(original)?.title;
  }
  const coverages = sharedBytes(index.count);
  for (let id = 0; id < index.count; id++)
    coverages[id] = isCopy(id) ? COVERAGES.indexOf(COVERAGE.duplicate) : (alone[id] as number);
  return { ...index, coverages, duplicates, contents };
}

/** The pages that name another canonical, and those at which such a canonical ends. */
function* aroundCanonicals(nodes: IndexedNodes<TracedNode>): Generator<number> {
  for (const node of nodes.pointing()) {
    const canonical = node.result?.canonical;
    if (!canonical || canonical === node.url) continue;
    yield node.id;
    yield routeOf(canonical, nodes).end?.id ?? node.id;
  }
}
