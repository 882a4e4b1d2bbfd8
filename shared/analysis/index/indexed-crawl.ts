import type { ListRow } from '../../model/plan.ts';
import type { CrawlStats } from '../../model/results.ts';
import type { RobotsFile } from '../../model/robots-file.ts';
import type { StoredCrawl } from '../../store/stored-crawl.ts';
import type { LinkGraph } from './link-graph.ts';
import type { JudgedIndex, TracedIndex } from './nodes.ts';

export interface IndexedCrawl<Index = JudgedIndex> extends StoredCrawl {
  readonly index: Index;
  readonly seeds: readonly string[];
  readonly list: readonly ListRow[] | undefined;
  /** Where the first seed ended. */
  readonly origin: string;
  readonly robotsFiles: readonly RobotsFile[];
  readonly crawlStats: CrawlStats;
}

/** The graph is the largest part of an index and no audit reads it, so it lasts only until this is disposed of. */
export interface CrawlWithGraph extends Disposable {
  readonly crawl: IndexedCrawl<TracedIndex>;
  readonly graph: LinkGraph;
}
