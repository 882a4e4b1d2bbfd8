import type { Summary } from '../../../model/results.ts';
import { largestFirst } from '../charts.tsx';

/** What `pageColumns` needs to know of a crawl. It is small, where a summary need not be. */
export interface PageChoices
  extends Readonly<Record<'coverages' | 'segments' | 'statuses' | 'extractions', readonly string[]>> {
  readonly imported: Readonly<Record<'search' | 'visits', boolean>>;
}

export function pageChoicesOf({
  coverage,
  sections,
  crawlStats,
  extractions = [],
  search,
  visits,
}: Summary): PageChoices {
  return {
    coverages: largestFirst(coverage).map(([name]) => name),
    segments: sections.map(({ name }) => name),
    statuses: Object.keys(crawlStats.byStatus).filter(Number),
    extractions: extractions.map(({ name }) => name),
    imported: { search: !!search, visits: !!visits },
  };
}
