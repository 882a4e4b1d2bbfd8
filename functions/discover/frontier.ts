// The queue of URLs, packed thousands to a table item. A write for each link would cost two hundred times as much.
import type { Entry } from '../../shared/model/batch.ts';
import type { NoResponse } from '../../shared/model/records.ts';
import { MAX_ITEM_BYTES } from '../../shared/pipeline/ports.ts';
import type { QueueKey, StoredChunk } from '../../shared/pipeline/state.ts';
import { pack, unpack } from '../../shared/store/packing.ts';
import { upgrade, versioned } from '../../shared/store/upgrade/versioned.ts';
import { compareQueues } from './queues.ts';
import type { Transaction } from './transaction.ts';

/** An entry that gets no request carries the reason. */
export type Queued = Entry & { readonly noResponse?: NoResponse };

/** Part of one queue during a step: stored, in memory, or both. */
export interface Chunk {
  readonly queue: QueueKey;
  name: string | null;
  entries: Queued[] | null;
  length: number;
  taken: number;
  bytes: number;
}

/** What an entry adds to its URL in JSON, at most. Sizes are before compression, so a chunk always fits its item. */
const ENTRY_BYTES = 140;

/** A stored chunk smaller than this is rewritten with the new entries, so that the crawl item lists few chunks. */
const MERGE_BELOW_BYTES = MAX_ITEM_BYTES / 2;

const sizeOf = (entry: Queued): number =>
  ENTRY_BYTES + entry.url.length + (entry.suspect?.length ?? 0) + (entry.noResponse?.reason.length ?? 0);

const keyOf = ({ origin, kind, priority, attempts }: QueueKey): string => `${kind} ${priority} ${attempts} ${origin}`;

export class Frontier {
  readonly #transaction: Transaction;
  #chunks: Chunk[];
  /** For each queue, the new chunk that is being filled. */
  readonly #filling = new Map<string, Chunk & { entries: Queued[] }>();

  constructor(transaction: Transaction, stored: readonly StoredChunk[]) {
    this.#transaction = transaction;
    this.#chunks = stored.map(({ name, length, taken, bytes, ...queue }) => ({
      queue,
      name,
      entries: null,
      length,
      taken,
      bytes,
    }));
  }

  /** The chunks that still hold entries, in the order of their queues and then by age. */
  chunks(): Chunk[] {
    return this.#chunks.filter(({ length, taken }) => taken < length).sort((a, b) => compareQueues(a.queue, b.queue));
  }

  add(queue: QueueKey, entry: Queued): void {
    const key = keyOf(queue);
    const bytes = sizeOf(entry);
    let chunk = this.#filling.get(key);
    if (!chunk || chunk.bytes + bytes > MAX_ITEM_BYTES) {
      chunk = this.#newChunk(queue);
      this.#filling.set(key, chunk);
    }
    chunk.length = chunk.entries.push(entry);
    chunk.bytes += bytes;
  }

  /** Keeps these entries in a chunk of their own. */
  addApart(queue: QueueKey, entries: readonly Queued[]): void {
    Object.assign(this.#newChunk(queue), { entries: [...entries], length: entries.length });
  }

  /** Hands out entries for as long as the caller asks. */
  async take(chunk: Chunk, wantsMore: () => boolean, receive: (entry: Queued) => void): Promise<void> {
    const entries = await this.#entriesOf(chunk);
    while (chunk.taken < chunk.length && wantsMore()) receive(entries[chunk.taken++] as Queued);
    // robots.txt may refuse a million entries in one step.
    if (chunk.name && chunk.taken === chunk.length) chunk.entries = null;
  }

  /** What a chunk still holds, without keeping it in memory. */
  async peek(chunk: Chunk): Promise<Queued[]> {
    return (await this.#entriesOf({ ...chunk })).slice(chunk.taken);
  }

  /** Stores the chunks that are full, so that admitting a million URLs in one step takes little memory. */
  async flush(): Promise<void> {
    for (const chunk of this.#chunks) {
      const isWaiting = chunk.name === null && chunk.taken < chunk.length;
      if (isWaiting && this.#filling.get(keyOf(chunk.queue)) !== chunk) await this.#store(chunk);
    }
  }

  async save(): Promise<StoredChunk[]> {
    this.#filling.clear();
    const kept: Chunk[] = [];
    const lastOfQueue = new Map<string, Chunk>();
    for (const chunk of this.#chunks) {
      const before = lastOfQueue.get(keyOf(chunk.queue));
      if (chunk.taken === chunk.length) {
        if (chunk.name) this.#transaction.deleteOnCommit(chunk.name);
      } else if (before && isMergeable(before, chunk)) {
        await this.#merge(before, chunk);
      } else {
        kept.push(chunk);
        lastOfQueue.set(keyOf(chunk.queue), chunk);
      }
    }
    this.#chunks = kept;
    await this.flush();
    return kept.map(({ queue, name, length, taken, bytes }) => ({
      ...queue,
      name: name as string,
      length,
      taken,
      bytes,
    }));
  }

  #newChunk(queue: QueueKey): Chunk & { entries: Queued[] } {
    const chunk = { queue, name: null, entries: [], length: 0, taken: 0, bytes: 0 };
    this.#chunks.push(chunk);
    return chunk;
  }

  async #entriesOf(chunk: Chunk): Promise<Queued[]> {
    if (!chunk.entries) {
      const stored = unpack<object>(await this.#transaction.read(chunk.name as string));
      chunk.entries = upgrade<{ entries: Queued[] }>('chunk', stored).entries;
    }
    return chunk.entries;
  }

  async #merge(into: Chunk, later: Chunk): Promise<void> {
    const entries = [...(await this.peek(into)), ...(await this.peek(later))];
    if (into.name) this.#transaction.deleteOnCommit(into.name);
    Object.assign(into, { name: null, entries, length: entries.length, taken: 0 });
  }

  async #store(chunk: Chunk): Promise<void> {
    const entries = await this.peek(chunk);
    const bytes = entries.reduce((sum, entry) => sum + sizeOf(entry), 0);
    Object.assign(chunk, {
      name: await this.#transaction.write(pack(versioned({ entries }))),
      entries: null,
      length: entries.length,
      taken: 0,
      bytes,
    });
  }
}

function isMergeable(before: Chunk, later: Chunk): boolean {
  const apart = before.queue.deaths !== undefined || later.queue.deaths !== undefined;
  return (
    !apart && later.name === null && before.bytes < MERGE_BELOW_BYTES && before.bytes + later.bytes <= MAX_ITEM_BYTES
  );
}
