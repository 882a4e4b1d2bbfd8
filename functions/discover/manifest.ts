// What discover leaves for verify: which batches count, and why each URL that is in none of them got no request.

import { agentFor, skipped } from '../../shared/model/policy.ts';
import type { NoResponse, UrlRecord } from '../../shared/model/records.ts';
import { type CrawlState, hostOfQueue, type QueueKey, troubledHosts } from '../../shared/pipeline/state.ts';
import { KEYS } from '../../shared/store/layout.ts';
import { writeJson, writeJsonLines } from '../../shared/store/packing.ts';
import type { Manifest } from '../../shared/store/stored-crawl.ts';
import { versioned } from '../../shared/store/upgrade/versioned.ts';
import type { Queued } from './frontier.ts';
import type { Parts } from './parts.ts';

type Reporting = Parts<
  'plan' | 'transaction' | 'frontier' | 'origins' | 'hostHealth' | 'seen' | 'traps' | 'tally' | 'now'
>;

/** Runs on a published state that no longer changes, so doing it twice does no harm. */
export async function writeManifest(parts: Reporting, state: Readonly<CrawlState>): Promise<void> {
  const { blobs } = parts.transaction;
  const cause = state.ending?.cause;
  const unreached = skipped(cause === 'max-time' || cause === 'max-cost' ? cause : 'stopped');
  await writeJsonLines(blobs, KEYS.unvisited, unvisited(parts, unreached));
  const manifest: Manifest = {
    startedAt: state.startedAt,
    endedAt: state.ending?.at ?? parts.now,
    lastBatch: state.lastBatch,
    abandoned: state.abandoned,
    scope: state.scope,
    origins: Object.keys(state.origins),
    traps: state.traps,
    trapCounts: parts.traps.cutSections,
    overflowed: state.overflowed,
    failure: state.counts.pagesAnswered === 0 ? (state.error ?? state.seedFailure) : null,
    error: state.error,
    troubledHosts: troubledHosts(state),
    usage: state.usage,
  };
  await writeJson(blobs, KEYS.manifest, versioned(manifest));
}

/** `unreached` is the reason for a URL that has none of its own. */
async function* unvisited(parts: Reporting, unreached: NoResponse): AsyncGenerator<UrlRecord[]> {
  const { plan, frontier, origins } = parts;
  for (const chunk of frontier.chunks()) {
    const gate = await origins.gateOf(chunk.queue.origin);
    const entries = (await frontier.peek(chunk)).filter((entry) => !isSuperseded(parts, chunk.queue, entry));
    yield entries.map((entry) => {
      const { url, role, supersedes } = entry;
      const agent = agentFor(role, plan.config);
      const reason = entry.noResponse ?? gate(url, agent) ?? whyLeftQueued(parts, chunk.queue, entry) ?? unreached;
      return { url, role, agent, supersedes, ...reason };
    });
  }
}

/** A skip or a suspect whose URL was later admitted on better terms. */
function isSuperseded({ seen }: Reporting, { kind }: QueueKey, { url, noResponse, suspect }: Queued): boolean {
  const provisional = noResponse ? noResponse.outcome === 'skipped' : kind === 'new-page' && suspect !== undefined;
  return provisional && seen.urls.has(url);
}

function whyLeftQueued(
  { origins, hostHealth, traps, tally }: Reporting,
  queue: QueueKey,
  entry: Queued,
): NoResponse | null {
  const failure = origins.failureOf(queue.origin);
  if (failure) return failure;
  const cut = traps.cutOf(entry);
  if (cut) return skipped(cut);
  if (queue.kind === 'new-page' && !tally.hasPagesLeft) return skipped('max-pages');
  return hostHealth.skipOf(hostOfQueue(queue)) ?? null;
}
