import type { ListRow, Plan } from '../../model/plan.ts';
import type { Blobs } from '../blobs.ts';
import { readJson } from '../packing.ts';
import { upgradePart } from './versioned.ts';

/** Format 1 stored a list as one array, under a key of its own. Undefined for a crawl that began in a later format. */
export function readOlderList(blobs: Blobs, plan: Plan): AsyncIterable<ListRow> | undefined {
  async function* rows(): AsyncGenerator<ListRow> {
    yield* upgradePart<ListRow[]>('list', await readJson(blobs, 'data/list.json.gz'), 1);
  }
  return (plan.firstFormat ?? plan.formatVersion) === 1 ? rows() : undefined;
}
