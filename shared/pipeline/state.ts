// The crawl item: the one small record whose conditional write publishes everything else.

import { hostOf } from '../googlebot/url.ts';
import type { Templates, TrapCounts } from '../model/batch.ts';
import { durationMs } from '../model/config.ts';
import type { HostTrouble, TroubledHost } from '../model/host-trouble.ts';
import type { Plan } from '../model/plan.ts';
import type { Failed } from '../model/records.ts';
import type { Usage } from '../model/usage.ts';
import { FORMAT_VERSION } from '../store/layout.ts';
import { unpack } from '../store/packing.ts';
import { upgrade } from '../store/upgrade/versioned.ts';
import type { ItemKey, Table } from './ports.ts';
import type { Stage } from './topology.ts';

/** Names one of the frontier's queues. */
export interface QueueKey {
  /** Empty for URLs outside the scope, and for those that get no request. */
  readonly origin: string;
  /** A `new-page` has yet to be counted by the page budget. */
  readonly kind: 'new-page' | 'other' | 'retry' | 'no-request';
  /** Lower goes first. */
  readonly priority: number;
  /** Of a retry: how many attempts have failed. */
  readonly attempts?: number;
  /** How often a worker has died on these entries. They then share a batch with no others. */
  readonly deaths?: number;
}

/** Points at an immutable table item that holds part of a queue. */
export interface StoredChunk extends QueueKey {
  readonly name: string;
  readonly length: number;
  /** Entries before this index have been handed out. */
  readonly taken: number;
  readonly bytes: number;
}

/** The fingerprints of everything seen: a snapshot blob, and the table items appended since. */
export interface SeenLog {
  readonly snapshot: string | null;
  readonly items: readonly string[];
}

/** A batch that is out. */
export interface InFlightBatch {
  readonly batch: number;
  readonly order: string;
  readonly queue: QueueKey;
  readonly size: number;
  readonly rate: number;
  readonly concurrency: number;
  readonly robots: boolean;
  /** Set once it has given up its share, to wait for slow requests. It must regain the share to be rendered. */
  share?: { readonly state: 'released'; readonly stillOpen: number } | { readonly state: 'wanted' | 'regained' };
  promptedAt: number;
  prompts: number;
}

interface OriginState {
  robotsAt: number;
  /** Of a robots.txt group that names botsight. */
  crawlDelaySeconds: number | null;
  /** Why nothing here can be crawled: its robots.txt is unavailable. */
  failure?: Failed;
  /** When the last attempt that is to be retried had failed. */
  failedAt?: number;
  /** When the latest `Retry-After` of a URL there runs out. */
  retryAt?: number;
}

export interface HostState {
  goodPages: readonly string[];
  /** As in `HostShare`. */
  firstOutline?: number;
  placeholder?: number;
  /** How often a `Retry-After` has paused it. */
  pauses: number;
  failuresInARow: number;
  trouble?: HostTrouble & { readonly probeAt: number; readonly givenUp: boolean };
  /** When it was first in trouble, if no URL has been crawled there since. */
  failingSince?: number;
}

/** What has gone wrong with a stage since it last finished a batch. */
export interface FailingStage {
  /** Tries that failed through no page's doing. */
  tries: number;
  /** Batches up to this one were out during a try that has been counted. */
  countedToBatch: number;
  retryAt: number;
  urlsLost: number;
}

export interface CrawlState {
  readonly formatVersion: number;
  readonly id: string;
  readonly site: string;
  readonly schedule?: string;
  readonly startedAt: number;
  phase: 'crawling' | 'judging' | 'done';
  /** Until its first step has succeeded. */
  unbegun?: true;
  endsAt: number;
  progressAt: number;
  /** When a delayed message is already due to arrive. */
  wakeAt: number;
  scope: string[];
  trusted: string[];
  origins: Record<string, OriginState>;
  hosts: Record<string, HostState>;
  chunks: readonly StoredChunk[];
  seen: SeenLog;
  inFlight: InFlightBatch[];
  lastBatch: number;
  abandoned: number[];
  /** By site section. */
  trapCounts: Record<string, TrapCounts>;
  /** The sections in which links have been cut. */
  traps: string[];
  /** With `--render sample`, once a page with scripts is back. */
  templates?: Templates;
  /** A crawl has failed only if no page at all has answered: a sitemap can lead past a seed that fails. */
  counts: Record<'known' | 'pages' | 'fetched' | 'failed' | 'rendered' | 'requests' | 'pagesAnswered', number>;
  seedFailure: string | null;
  overflowed: boolean;
  failing?: Partial<Record<Stage, FailingStage>>;
  /** Why the crawl cannot go on. */
  error?: string;
  /** Set once the crawling is over. */
  ending?: {
    readonly at: number;
    readonly cause: 'finished' | 'error' | 'stopped' | 'max-time' | 'max-cost';
    attempts: number;
    judged: boolean;
    /** Why verify was given up on. */
    judgingError?: string;
  };
  /** Set while the crawl is done and its digest has not gone out. */
  digest?: { readonly dueAt: number; readonly error?: string };
  /** Counts the verdicts asked for, so that a late message about an earlier one is ignored. */
  round: number;
  usage: Usage;
}

export const ITEMS = {
  crawl: (id: string): ItemKey => ({ partition: 'crawls', sort: id }),
  /** Exists while a crawl runs, so that a sweep need not read every past crawl. */
  open: (id: string): ItemKey => ({ partition: 'open', sort: id }),
  stop: (id: string): ItemKey => ({ partition: 'stops', sort: id }),
  stepFailures: (id: string): ItemKey => ({ partition: 'step-failures', sort: id }),
  host: (host: string): ItemKey => ({ partition: 'hosts', sort: host }),
  frontier: (id: string, name: string): ItemKey => ({ partition: `frontier#${id}`, sort: name }),
};

export function initialState({ id, schedule, config }: Plan, now: number): CrawlState {
  return {
    formatVersion: FORMAT_VERSION,
    id,
    site: config.seeds[0] ?? 'a list of URLs',
    schedule,
    startedAt: now,
    phase: 'crawling',
    unbegun: true,
    endsAt: now + durationMs(config.maxTime),
    progressAt: now,
    wakeAt: 0,
    scope: [],
    trusted: [],
    origins: {},
    hosts: {},
    chunks: [],
    seen: { snapshot: null, items: [] },
    inFlight: [],
    lastBatch: 0,
    abandoned: [],
    trapCounts: {},
    traps: [],
    counts: { known: 0, pages: 0, fetched: 0, failed: 0, rendered: 0, requests: 0, pagesAnswered: 0 },
    seedFailure: null,
    overflowed: false,
    round: 0,
    usage: {},
  };
}

export function parseState(value: Uint8Array): CrawlState {
  return upgrade('state', unpack(value));
}

export async function readState(table: Table, id: string): Promise<{ state: CrawlState; version: string } | undefined> {
  const item = await table.get(ITEMS.crawl(id));
  return item && { state: parseState(item.value), version: item.version };
}

/** Writes an item whose existence is all that it says. */
export async function raiseFlag(table: Table, key: ItemKey): Promise<void> {
  await table.put({ key, value: Uint8Array.of(1), version: 'flag' }, null);
}

/** Whether `resume` could get further. Otherwise the frontier is deleted. */
export function isResumable({
  phase,
  ending,
  origins,
  hosts,
}: Pick<CrawlState, 'phase' | 'ending' | 'origins' | 'hosts'>): boolean {
  const hasFailed = Object.values(origins).some(({ failure }) => failure) || troubledHosts({ hosts }).length > 0;
  return phase !== 'done' || ending?.cause !== 'finished' || hasFailed;
}

export function troubledHosts({ hosts }: Pick<CrawlState, 'hosts'>): TroubledHost[] {
  return Object.entries(hosts).flatMap(([host, { trouble }]) =>
    trouble ? { host, state: trouble.state, reason: trouble.reason } : [],
  );
}

/** Empty for URLs outside the scope. */
export function hostOfQueue({ origin }: QueueKey): string {
  return origin && hostOf(`${origin}/`);
}
