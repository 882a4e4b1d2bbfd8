// When all stages share a process, a leg's result need not be parsed again by the stage that reads it next.
import { LRUCache } from 'lru-cache';
import type { LegResult } from '../../shared/model/batch.ts';
import { sizeOfLeg } from '../../shared/model/record-size.ts';
import type { RecentLegs } from '../../shared/store/blobs.ts';

const MAX_BYTES = 80_000_000;

/** A small crawl's legs stay for judging too. Once a crawl has outgrown that, each stays only until it has been read. */
export function recentLegs(maxBytes = MAX_BYTES): RecentLegs {
  const legs = new LRUCache<string, LegResult>({ maxSize: maxBytes });
  let allBytes = 0;
  return {
    add(key, leg) {
      const size = sizeOfLeg(leg) + 1;
      if (allBytes <= maxBytes && allBytes + size > maxBytes) legs.clear();
      allBytes += size;
      legs.set(key, leg, { size });
    },
    get(key) {
      const leg = legs.get(key);
      if (allBytes > maxBytes) legs.delete(key);
      return leg;
    },
  };
}
