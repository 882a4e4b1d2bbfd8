// What audits know of the crawl that this one is compared with.
import type { PageRow } from '../model/results.ts';

/** As much of a page's row in the earlier crawl as tells what it has lost. Only indexable pages have one. */
export interface EarlierRow extends Pick<PageRow, 'rendered' | 'notSampled' | 'robots' | 'schemaTypes' | 'hreflang'> {
  readonly hadTitle: boolean;
  readonly hadH1: boolean;
}

export function earlierRowOf(row: PageRow): EarlierRow | undefined {
  const { kind, indexable, rendered, notSampled, robots, schemaTypes, hreflang, title, h1 } = row;
  if (kind !== 'page' || !indexable) return undefined;
  return { rendered, notSampled, robots, schemaTypes, hreflang, hadTitle: !!title, hadH1: !!h1 };
}
