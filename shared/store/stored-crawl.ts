// Reads a crawl that has ended, from its folder alone.

import pMap, { pMapIterable } from 'p-map';
import type { TrapCounts } from '../model/batch.ts';
import { isFinished, type Order, recordsOf } from '../model/batch.ts';
import { UsageError } from '../model/errors.ts';
import type { TroubledHost } from '../model/host-trouble.ts';
import type { Plan } from '../model/plan.ts';
import type { RequestRecord, Role, UrlRecord } from '../model/records.ts';
import type { RobotsFile } from '../model/robots-file.ts';
import type { Usage } from '../model/usage.ts';
import type { Blobs } from './blobs.ts';
import { damageError } from './damage.ts';
import { KEYS } from './layout.ts';
import { openLegs, rewriteOlderLegs } from './leg-store.ts';
import { readJson, readJsonLines } from './packing.ts';
import { openPlan } from './stored-plan.ts';
import { formatOf, upgrade, upgradeLines } from './upgrade/versioned.ts';

/** What discover publishes when a crawl ends or is stopped. Readers follow it, never a listing. */
export interface Manifest {
  readonly startedAt: number;
  readonly endedAt: number;
  /** Batches are numbered from 1 to this. */
  readonly lastBatch: number;
  /** Batches whose worker died. Whatever they left behind does not count. */
  readonly abandoned: readonly number[];
  /** Hosts. */
  readonly scope: readonly string[];
  /** The origins in scope that have a stored robots.txt. */
  readonly origins: readonly string[];
  /** Site sections in which links were cut as a trap. */
  readonly traps: readonly string[];
  /** For a recrawl: the evidence against each section that was cut or given up. */
  readonly trapCounts: Record<string, TrapCounts>;
  /** Whether links were dropped because the crawl already knew as many URLs as it can hold. */
  readonly overflowed: boolean;
  /** Why a seed failed, if no page answered at all. */
  readonly failure: string | null;
  /** Why the crawl could not go on, if one of its stages failed. */
  readonly error?: string;
  /** The hosts that were down or walled when the crawl ended. */
  readonly troubledHosts: readonly TroubledHost[];
  readonly usage: Usage;
}

/** A line of `KEYS.live`: an in-scope URL that answered 2xx or 3xx. Lines are in the order of their batches. */
export interface LiveUrl {
  readonly url: string;
  readonly role: Role;
  readonly depth: number | null;
  readonly batch: number;
}

/** Stands for a batch's number, for the URLs that were never part of one. */
export const UNVISITED = 0;

export interface StoredBatch {
  readonly batch: number;
  readonly records: readonly UrlRecord[];
  readonly requests: readonly RequestRecord[];
}

/** Its records can be walked once. */
export type OpenBatch = Omit<StoredBatch, 'records'> & { readonly records: Iterable<UrlRecord> };

export interface StoredCrawl {
  readonly blobs: Blobs;
  readonly plan: Plan;
  readonly manifest: Manifest;
  /** How many batches a pass asks for before it needs them. The default suits a store that is far away. */
  readonly readAhead?: number;
  /** From `keepingBatches`. */
  readonly kept?: { readonly batches: Map<number, StoredBatch>; roomBytes: number };
}

/** `name` is what the user calls the crawl, for messages. */
export async function readPlan(blobs: Blobs, name: string): Promise<Plan> {
  return (await openPlan(blobs, name)).plan;
}

export async function readManifest(blobs: Blobs): Promise<Manifest | undefined> {
  const stored = await readJson<object>(blobs, KEYS.manifest);
  return stored && upgrade<Manifest>('manifest', stored);
}

export async function readOrder(blobs: Blobs, name: string): Promise<Order | undefined> {
  const stored = await readJson<object>(blobs, KEYS.order(name));
  return stored && upgrade<Order>('order', stored);
}

export async function openStoredCrawl(folder: Blobs, name: string): Promise<StoredCrawl> {
  const { plan, blobs } = await openPlan(folder, name);
  const manifest = await readManifest(blobs);
  if (!manifest)
    throw new UsageError(`The crawl in ${name} has not finished. Continue it with: botsight resume ${name}`);
  return { blobs, plan, manifest };
}

/** Worth doing before an older crawl is read several times. It writes to the crawl. */
export async function rewriteOlderBatches(blobs: Blobs, batches: readonly number[]): Promise<void> {
  await pMap(batches, (batch) => rewriteOlderLegs(blobs, batch), { concurrency: READ_AHEAD });
}

export function readRobotsFile(blobs: Blobs, origin: string): Promise<RobotsFile | undefined> {
  return readJson(blobs, KEYS.robots(origin));
}

export function publishedBatches({ lastBatch, abandoned }: Pick<Manifest, 'lastBatch' | 'abandoned'>): number[] {
  const dead = new Set(abandoned);
  return Array.from({ length: lastBatch }, (_, index) => index + 1).filter((batch) => !dead.has(batch));
}

const READ_AHEAD = 3;
const UNVISITED_GROUP = 1000;

/** Every record, in the same order each time: the batches, and then the URLs that got no request. */
export async function* readBatches(crawl: StoredCrawl): AsyncGenerator<StoredBatch> {
  for await (const batch of readPublished(crawl, publishedBatches(crawl.manifest))) yield whole(batch);
  yield* readUnvisited(crawl);
}

export function readPublished(crawl: StoredCrawl, batches: readonly number[]): AsyncIterable<OpenBatch> {
  return pMapIterable(batches, (batch) => batchOf(crawl, batch), { concurrency: crawl.readAhead ?? READ_AHEAD });
}

const MAX_KEPT_BATCHES = 30;
/** Of the responses themselves. Their facts take a fraction of that. */
const MAX_KEPT_BYTES = 64_000_000;

/** For a reader that makes several passes. A small crawl is then parsed only once. */
export function keepingBatches(crawl: StoredCrawl): StoredCrawl {
  const isSmall = crawl.manifest.lastBatch <= MAX_KEPT_BATCHES;
  return isSmall ? { ...crawl, kept: { batches: new Map(), roomBytes: MAX_KEPT_BYTES } } : crawl;
}

/** For a pass over all batches. */
export async function batchOf({ blobs, kept }: StoredCrawl, batch: number): Promise<OpenBatch> {
  if (!kept) return openBatch(blobs, batch);
  const stored = kept.batches.get(batch) ?? (await readBatch(blobs, batch));
  if (!kept.batches.has(batch)) {
    for (const record of stored.records) if (record.outcome === 'fetched' && record.raw) kept.roomBytes -= record.bytes;
    if (kept.roomBytes >= 0) kept.batches.set(batch, stored);
  }
  return stored;
}

export async function* readUnvisited({ blobs }: StoredCrawl): AsyncGenerator<StoredBatch> {
  const records: UrlRecord[] = [];
  // The unvisited are written with the manifest, and so have its stored format.
  const format = formatOf((await readJson<object>(blobs, KEYS.manifest)) ?? {});
  for await (const record of upgradeLines<UrlRecord>('record', readJsonLines(blobs, KEYS.unvisited), format)) {
    if (records.push(record) === UNVISITED_GROUP) yield { batch: UNVISITED, records: records.splice(0), requests: [] };
  }
  yield { batch: UNVISITED, records, requests: [] };
}

export async function readBatch(blobs: Blobs, batch: number): Promise<StoredBatch> {
  return whole(await openBatch(blobs, batch));
}

const whole = (batch: OpenBatch): StoredBatch => ({ ...batch, records: [...batch.records] });

async function openBatch(blobs: Blobs, batch: number): Promise<OpenBatch> {
  const legs = await openLegs(blobs, batch);
  if (!isFinished(legs)) throw damageError(blobs, KEYS.result(batch, legs.length), 'is missing');
  return { batch, records: recordsOf(legs), requests: legs.flatMap((leg) => leg.requests) };
}
