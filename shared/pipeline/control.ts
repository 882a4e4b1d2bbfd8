// Starting, stopping and watching crawls, the same way on a laptop and on a stack.
import { randomBytes, randomUUID } from 'node:crypto';
import type { TroubledHost } from '../model/host-trouble.ts';
import type { ListRow, Plan } from '../model/plan.ts';
import { KEYS } from '../store/layout.ts';
import { pack } from '../store/packing.ts';
import { writeList } from '../store/stored-list.ts';
import type { StageContext, Table } from './ports.ts';
import {
  type CrawlState,
  ITEMS,
  initialState,
  isResumable,
  parseState,
  raiseFlag,
  readState,
  troubledHosts,
} from './state.ts';

export interface Ports extends Pick<StageContext, 'blobs' | 'queue'> {
  readonly table: Table;
}

export interface Progress
  extends Readonly<Pick<CrawlState, 'id' | 'site' | 'schedule' | 'phase' | 'startedAt' | 'progressAt'>> {
  /** Why the crawling ended, once it has. `failed` is when there is an `error`, or a seed failed and no page answered. */
  readonly ending: 'finished' | 'stopped' | 'max-time' | 'max-cost' | 'failed' | null;
  /** False until discover has taken its first step. */
  readonly begun: boolean;
  /** Why the crawl could not go on, if one of botsight's own stages failed. */
  readonly error?: string;
  /** False for a crawl that is done but has no verdict: `report` judges it on the user's machine. */
  readonly judged: boolean;
  readonly judgingError?: string;
  /** Why the digest has yet to go out. */
  readonly digestError?: string;
  /** On a stack, each time that a crawl has not moved for some minutes: what it waits for, and the likely cause. */
  readonly delay?: string;
  readonly resumable: boolean;
  readonly fetched: number;
  readonly failed: number;
  readonly rendered: number;
  readonly requests: number;
  /** Waiting or in flight. */
  readonly queued: number;
  /** The hosts that are down or walled, and whether the crawl is still waiting for each. */
  readonly troubledHosts: readonly (TroubledHost & { readonly waiting: boolean })[];
}

/** For a crawl's id: sorts by time, and says when. */
export const stampOf = (isoTime: string): string => isoTime.slice(0, 19).replace(/[-:]/g, '').replace('T', '-');

export function newCrawlId(now: number): string {
  return `${stampOf(new Date(now).toISOString())}-${randomBytes(2).toString('hex')}`;
}

/** Safe to repeat: one id is one crawl. */
export async function startCrawl({ table, blobs, queue }: Ports, plan: Plan, list?: readonly ListRow[]): Promise<void> {
  if (await table.get(ITEMS.crawl(plan.id))) return;
  if (list) await writeList(blobs(plan.id), list);
  await blobs(plan.id).create(KEYS.plan, JSON.stringify(plan, null, 2));
  await raiseFlag(table, ITEMS.open(plan.id));
  // So that the crawl is listed and can be stopped, even if its first step never succeeds.
  await table.put({ key: ITEMS.crawl(plan.id), value: pack(initialState(plan, Date.now())), version: 'new' }, null);
  await queue.send('discover', [{ type: 'step', crawl: plan.id }]);
}

/** The crawl ends, with a report, once its batches in flight are back. */
export function stopCrawl(table: Table, id: string): Promise<void> {
  return raiseFlag(table, ITEMS.stop(id));
}

/** The state of a crawl that ends where it stands, without a step. It can be resumed. */
export function endWithoutReport(state: CrawlState, reason: string, now: number): CrawlState {
  return {
    ...state,
    phase: 'done',
    progressAt: now,
    error: state.error ?? reason,
    ending: { at: now, cause: 'error', attempts: 0, judged: false },
    digest: { dueAt: 0 },
    round: state.round + 1,
  };
}

/** Needs no stage to be working. */
export async function forceStop(table: Table, id: string, reason: string): Promise<void> {
  const stored = await readState(table, id);
  if (!stored || stored.state.phase === 'done') return;
  const value = pack(endWithoutReport(stored.state, reason, Date.now()));
  if (!(await table.put({ key: ITEMS.crawl(id), value, version: randomUUID() }, stored.version)))
    await forceStop(table, id, reason);
}

/** `workersGone` says that the process which ran the crawl has ended, so its claims need not be waited out. */
export async function resumeCrawl({ table, queue }: Ports, id: string, workersGone = false): Promise<void> {
  await table.delete(ITEMS.stop(id));
  await table.delete(ITEMS.stepFailures(id));
  const round = (await readState(table, id))?.state.round ?? 0;
  await queue.send('discover', [{ type: 'resume', crawl: id, round, workersGone }]);
}

export async function readProgress(table: Table, id: string): Promise<Progress | undefined> {
  const stored = await readState(table, id);
  return stored && progressOf(stored.state);
}

/** Newest first. */
export async function listCrawls(table: Table): Promise<Progress[]> {
  const crawls = await Array.fromAsync(table.query(ITEMS.crawl('').partition), ({ value }) =>
    progressOf(parseState(value)),
  );
  return crawls.sort((a, b) => b.startedAt - a.startedAt);
}

export function openCrawlIds(table: Table): Promise<string[]> {
  return Array.fromAsync(table.query(ITEMS.open('').partition), ({ key }) => key.sort);
}

export function progressOf(state: CrawlState): Progress {
  const { id, site, schedule, phase, startedAt, progressAt, ending, counts } = state;
  const waiting = state.chunks.filter(({ kind }) => kind !== 'no-request').map(({ length, taken }) => length - taken);
  const queued = [...waiting, ...state.inFlight.map(({ size }) => size)].reduce((sum, size) => sum + size, 0);
  const unreachable = counts.pagesAnswered === 0 && state.seedFailure !== null;
  return {
    id,
    site,
    schedule,
    phase,
    startedAt,
    progressAt,
    ending: ending ? (unreachable || ending.cause === 'error' ? 'failed' : ending.cause) : null,
    begun: !state.unbegun,
    error: state.error,
    judged: ending?.judged ?? false,
    judgingError: ending?.judgingError,
    digestError: state.digest?.error,
    resumable: isResumable(state),
    fetched: counts.fetched,
    failed: counts.failed,
    rendered: counts.rendered,
    requests: counts.requests,
    queued,
    troubledHosts: troubledHosts(state).map((each) => ({
      ...each,
      waiting: phase === 'crawling' && !state.hosts[each.host]?.trouble?.givenUp,
    })),
  };
}
