// What a crawl keeps of the one that it is compared with, so that its audits can run again when that one is gone.
import { type EarlierRow, earlierRowOf } from '../../audits/earlier.ts';
import type { Blobs } from '../../store/blobs.ts';
import { KEYS } from '../../store/layout.ts';
import { readJsonLines, writeJsonLines } from '../../store/packing.ts';
import type { Audited } from '../audit-part.ts';
import { NOT_FOUND, numberOf } from '../compact/numbering.ts';
import { mergeRuns } from '../compact/sorted-runs.ts';
import { toJson, type Values, ValuesBuilder } from '../compact/values.ts';
import type { Surveyed } from '../index/survey.ts';
import type { LaterCrawl } from './dropped.ts';
import { type Outlined, readOutline } from './outline.ts';
import { rebaser } from './rebase.ts';
import { differsBySampling } from './sampling.ts';

/** The URL is spelt as the later crawl would. */
type Line = readonly [url: string, row: EarlierRow];

/** Markup that scripts may have added cannot be missed in a page that was not rendered. */
const NO_MARKUP: Partial<EarlierRow> = { hadTitle: false, hadH1: false, schemaTypes: [], hreflang: [] };

export function storeEarlierRows(blobs: Blobs, earlier: Outlined & Audited, later: LaterCrawl): Promise<void> {
  const [rebase, before, after] = [rebaser(earlier, later), readOutline(earlier.outline), readOutline(later.outline)];
  async function* groups(): AsyncGenerator<Line[]> {
    for await (const group of mergeRuns(blobs, earlier.runs)) {
      yield group.flatMap(({ row }): Line[] => {
        const kept = earlierRowOf(row);
        if (!kept) return [];
        const url = rebase(row.url);
        return [[url, differsBySampling(before.rowAt(row.url), after.rowAt(url)) ? { ...kept, ...NO_MARKUP } : kept]];
      });
    }
  }
  return writeJsonLines(blobs, KEYS.previous('indexable'), groups());
}

/** By URL id. Undefined for a crawl that was compared with none. */
export async function readEarlierRows(blobs: Blobs, { ids }: Surveyed): Promise<Values<EarlierRow> | undefined> {
  const key = KEYS.previous('indexable');
  if (!(await blobs.get(key, { offset: 0, length: 1 }))) return undefined;
  const rows = new ValuesBuilder<EarlierRow>();
  for await (const [url, row] of readJsonLines<Line>(blobs, key)) {
    const id = numberOf(ids, url);
    if (id !== NOT_FOUND) rows.set(id, toJson(row));
  }
  return rows.finish();
}
