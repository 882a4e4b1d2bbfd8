// Takes a batch's entries from the frontier, as far as robots.txt, the page budget and the traps allow.

import type { Entry } from '../../shared/model/batch.ts';
import { agentFor } from '../../shared/model/policy.ts';
import type { QueueKey } from '../../shared/pipeline/state.ts';
import type { Chunk } from './frontier.ts';
import type { Parts } from './parts.ts';
import { compareQueues, PRIORITY } from './queues.ts';

export type Filling = Parts<'plan' | 'frontier' | 'origins' | 'seen' | 'traps' | 'admission' | 'tally'>;

/** A sitemap can hold 50,000 URLs, so it counts as many pages of a batch. */
const weightIn = ({ priority }: QueueKey): number => (priority === PRIORITY.sitemap ? 15 : 1);

/** How much of a batch's size these would fill. */
export function weightOf(chunks: readonly Chunk[]): number {
  return chunks.reduce((sum, { length, taken, queue }) => sum + (length - taken) * weightIn(queue), 0);
}

/** The chunks whose entries may go in one batch with those of `first`. */
export function batchableWith(first: Chunk, chunks: readonly Chunk[]): Chunk[] {
  const { origin, kind, deaths } = first.queue;
  if (deaths) return [first];
  const isAlike = (queue: QueueKey): boolean =>
    kind === 'retry' ? compareQueues(queue, first.queue) === 0 : queue.kind !== 'retry';
  return chunks.filter(({ queue }) => queue.origin === origin && !queue.deaths && isAlike(queue));
}

export async function fillBatch(parts: Filling, chunks: readonly Chunk[], size: number): Promise<Entry[]> {
  const { plan, frontier, origins, seen, traps, admission, tally } = parts;
  const entries: Entry[] = [];
  let weight = 0;
  for (const chunk of chunks) {
    const isNewPage = chunk.queue.kind === 'new-page';
    const wantsMore = (): boolean => weight < size && (!isNewPage || tally.hasPagesLeft);
    if (!wantsMore()) continue;
    const gate = await origins.gateOf(chunk.queue.origin);
    await frontier.take(chunk, wantsMore, (entry) => {
      if (isNewPage && entry.suspect) {
        const cut = traps.cutOf(entry);
        if (cut) return admission.skipForNow(entry, cut);
        if (!seen.urls.add(entry.url)) return;
      }
      const refusal = gate(entry.url, agentFor(entry.role, plan.config));
      if (refusal) return admission.reject(entry, refusal);
      entries.push(entry);
      weight += weightIn(chunk.queue);
      if (isNewPage) tally.countPageSent();
    });
    if (weight < size) await frontier.flush();
  }
  return entries;
}
