import { LRUCache } from 'lru-cache';
import type { Entry } from '../../model/batch.ts';
import type { UrlRecord } from '../../model/records.ts';
import type { Blobs } from '../../store/blobs.ts';
import { readBatch } from '../../store/stored-crawl.ts';

/** Entries are queued in the order of their earlier batches, so a few suffice. */
const BATCHES_IN_MEMORY = 4;

/** Finds an entry's record in the previous crawl, whose blobs these are. */
export function previousRecords(blobs: Blobs): (entry: Entry) => Promise<UrlRecord | undefined> {
  const batches = new LRUCache<number, Promise<readonly UrlRecord[]>>({
    max: BATCHES_IN_MEMORY,
    // An earlier crawl that has since been deleted costs only the chance to reuse it.
    memoMethod: (batch) =>
      readBatch(blobs, batch).then(
        ({ records }) => records,
        () => [],
      ),
  });
  return async ({ url, role, previousBatch }) =>
    previousBatch
      ? (await batches.memo(previousBatch)).find((each) => each.url === url && each.role === role)
      : undefined;
}
