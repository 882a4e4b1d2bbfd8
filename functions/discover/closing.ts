// What is left to do for a crawl that is done. It stays open, and so is swept, until its digest has gone out.
import { randomUUID } from 'node:crypto';
import { DAY_MS } from '../../shared/formats/days.ts';
import { type Progress, progressOf } from '../../shared/pipeline/control.ts';
import type { StageContext, Table } from '../../shared/pipeline/ports.ts';
import { type CrawlState, ITEMS, isResumable, raiseFlag, readState } from '../../shared/pipeline/state.ts';
import { TOPOLOGY } from '../../shared/pipeline/topology.ts';
import type { Blobs } from '../../shared/store/blobs.ts';
import { pack } from '../../shared/store/packing.ts';

export interface ClosingContext extends StageContext {
  readonly table: Table;
  /** Sends the digest. Only a stack has one. */
  readonly notify?: (progress: Progress, blobs: Blobs) => Promise<void>;
}

/** By then the step that took on the digest has sent it, or died. */
const DIGEST_RETRY_MS = TOPOLOGY.discover.timeoutSeconds * 1000;
const DIGEST_WITHIN_MS = DAY_MS;

/** The crawl item stays, as the record of a past crawl. */
export async function close(state: CrawlState, version: string, context: ClosingContext): Promise<void> {
  const { table } = context;
  if (!(await sendDigest(state, version, context))) return;
  if (!isResumable(state)) {
    for await (const { key } of table.query(ITEMS.frontier(state.id, '').partition)) await table.delete(key);
  }
  await table.delete(ITEMS.open(state.id));
  // It may have been resumed meanwhile.
  if ((await readState(table, state.id))?.state.phase !== 'done') await raiseFlag(table, ITEMS.open(state.id));
}

/** Returns whether nothing more is to be done about it. Of the steps that come together, one sends it. */
async function sendDigest(state: CrawlState, version: string, context: ClosingContext): Promise<boolean> {
  const { table, blobs, notify } = context;
  const now = context.now();
  if (!notify || !state.digest || now > state.progressAt + DIGEST_WITHIN_MS) return true;
  let expected = version;
  function store(digest: CrawlState['digest']): Promise<boolean> {
    const [stored, next] = [expected, randomUUID()];
    expected = next;
    return table.put({ key: ITEMS.crawl(state.id), value: pack({ ...state, digest }), version: next }, stored);
  }

  const dueAt = now + DIGEST_RETRY_MS;
  if (now < state.digest.dueAt || !(await store({ ...state.digest, dueAt }))) return false;
  try {
    await notify(progressOf(state), blobs(state.id));
  } catch (error) {
    await store({ dueAt, error: `The digest could not be sent: ${error}` });
    throw error;
  }
  return store(undefined);
}
