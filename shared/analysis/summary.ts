// The last step of judging: the comparison's file, the report and the summary.
import { failsGate } from '../audits/catalog.ts';
import type { ListResult, Summary } from '../model/results.ts';
import { CHANGES_PER_KIND } from '../report/html/crawl/change-rows.ts';
import { crawlReport } from '../report/html/crawl-report.tsx';
import { FILES, FORMAT_VERSION } from '../store/layout.ts';
import { writeJson } from '../store/packing.ts';
import type { Audited } from './audit-part.ts';
import { readDiff, writeDiff } from './diff/files.ts';
import { type Extent, overridesOf } from './extent.ts';
import type { JoinedImports } from './imports/join.ts';
import type { IndexedCrawl } from './index/indexed-crawl.ts';
import type { Tallies } from './results.ts';
import { tallyList } from './tallies/rows.ts';

const MAX_SEEDS = 20;

interface Found extends Tallies, Pick<Audited, 'otherFindings'>, Pick<Summary, 'skippedAudits'> {
  readonly extent: Extent;
  readonly imports: Pick<JoinedImports, 'summary'>;
  readonly list: readonly ListResult[] | undefined;
}

export async function writeSummary(
  crawl: Omit<IndexedCrawl, 'index'>,
  { extent: seen, counts, pages, otherFindings, skippedAudits, imports, list }: Found,
  cost?: () => Summary['cost'],
): Promise<Summary> {
  const { blobs, plan, manifest } = crawl;
  const { failOn, agent, accept } = plan.config;
  const changes = await writeDiff(blobs, accept);
  const gated = changes
    ? Object.entries(changes.newFindings)
    : counts.findings.map(({ id, urls }) => [id, urls] as const);
  const { sawAllLinks: _links, sawAllSitemaps: _sitemaps, ...extent } = seen;
  const summary: Summary = {
    formatVersion: FORMAT_VERSION,
    id: plan.id,
    mode: plan.mode,
    seeds: crawl.seeds.slice(0, MAX_SEEDS),
    origin: crawl.origin,
    scope: manifest.scope,
    agent,
    startedAt: new Date(manifest.startedAt).toISOString(),
    endedAt: new Date(manifest.endedAt).toISOString(),
    ...extent,
    failure: manifest.failure,
    overrides: overridesOf(plan),
    ...counts,
    skippedAudits,
    crawlStats: crawl.crawlStats,
    list: list && tallyList(list),
    ...imports.summary,
    changes,
    failingFindings: failOn && gated.reduce((sum, [id, urls]) => sum + (failsGate(id, failOn) ? urls : 0), 0),
    cost: cost?.(),
  };
  const fileFindings = otherFindings.flat().filter(({ accepted }) => !accepted);
  // One more than the report holds tells it that there are more.
  const diff = changes && (await readDiff(blobs, accept, CHANGES_PER_KIND + 1));
  await blobs.upload(FILES.report, crawlReport({ summary, pages, fileFindings, diff, list }));
  await writeJson(blobs, FILES.summary, summary);
  return summary;
}
