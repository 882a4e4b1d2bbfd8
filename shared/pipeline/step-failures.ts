// How discover has been faring with a crawl. It is an item apart from the crawl's, which a failing step never writes.
import { randomUUID } from 'node:crypto';
import { pack, unpack } from '../store/packing.ts';
import type { Table } from './ports.ts';
import { ITEMS } from './state.ts';

export interface StepFailures {
  /** Failures since a watched step last succeeded. A death counts as several. */
  readonly count: number;
  /** Of the latest. */
  readonly reason?: string;
  /** When the next try is due. Steps that fail before then are not counted. */
  readonly retryAt: number;
  /** When a watched step began that has not yet ended. */
  readonly watchedSince?: number;
}

export async function readStepFailures(
  table: Table,
  id: string,
): Promise<{ failures: StepFailures; version: string | null }> {
  const item = await table.get(ITEMS.stepFailures(id));
  return { failures: item ? unpack(item.value) : { count: 0, retryAt: 0 }, version: item?.version ?? null };
}

/** False if another step has written since `version` was read. */
export function writeStepFailures(
  table: Table,
  id: string,
  failures: StepFailures,
  version: string | null,
): Promise<boolean> {
  return table.put({ key: ITEMS.stepFailures(id), value: pack(failures), version: randomUUID() }, version);
}
