// What the crawl report is made from.

import type { Diff } from '../../model/comparison.ts';
import type { Counts } from '../../model/counts.ts';
import type { Finding, FindingGroup, ListResult, PageRow, Summary, ViewRecord } from '../../model/results.ts';
import type { ChangeRow } from './crawl/change-rows.ts';
import type { PageChoices } from './explorer/page-choices.ts';

export interface ReportPage {
  readonly row: PageRow;
  /** Worst first. */
  readonly findings: readonly Finding[];
  /** How many more it has, by audit. */
  readonly omitted?: Counts;
  /** A few of the pages that link here. `row.inlinks` counts them all. */
  readonly inlinks: readonly { readonly url: string; readonly text: string }[];
  readonly views: ViewRecord | null;
}

/** From `PageSample`. */
export interface SampledPages {
  /** Each is a `ReportPage`. The most useful come first. */
  readonly json: readonly string[];
  readonly firstIndexable: string | undefined;
  /** Whether any has findings that were `omitted`. */
  readonly isAbridged: boolean;
}

export interface CrawlReportInput {
  readonly summary: Summary;
  readonly pages: SampledPages;
  /** Those of sitemaps and robots.txt files, which have no row. */
  readonly fileFindings?: readonly Finding[];
  readonly diff?: Diff;
  /** In list mode, every row in order. */
  readonly list?: readonly ListResult[];
}

export type Advice = Pick<FindingGroup, 'id' | 'severity' | 'title' | 'fix'>;

/** What the report hands to its own script. */
export interface ExplorerData {
  readonly choices: PageChoices;
  readonly origin: string;
  readonly pages: readonly ReportPage[];
  readonly fileFindings: readonly Finding[];
  readonly changes: readonly ChangeRow[];
  /** In list mode. */
  readonly list: readonly ListResult[];
  /** Whether it holds every URL and every finding. */
  readonly isWhole: boolean;
  readonly sawAllLinks: boolean;
  readonly advice: readonly Advice[];
}
