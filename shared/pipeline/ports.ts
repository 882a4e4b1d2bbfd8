// The table and the queue. The third port, blobs, is in `store/`.
import type { Usage } from '../model/usage.ts';
import type { Blobs } from '../store/blobs.ts';
import type { Messages } from './messages.ts';
import type { Stage } from './topology.ts';

export interface ItemKey {
  readonly partition: string;
  readonly sort: string;
}

export interface Item {
  readonly key: ItemKey;
  /** At most `MAX_ITEM_BYTES`. */
  readonly value: Uint8Array;
  /** Chosen by the writer and unique to that write, so that a writer whose reply was lost can recognise its own item. */
  readonly version: string;
}

export const MAX_ITEM_BYTES = 390_000;

/** Every read sees every write that finished before it. */
export interface Table {
  get(key: ItemKey): Promise<Item | undefined>;
  /**
   * Writes only if the stored version is `expectedVersion`, where null means that there is no item, or is already
   * `item.version`. Returns whether it wrote.
   */
  put(item: Item, expectedVersion: string | null): Promise<boolean>;
  /** In ascending order of `sort`. */
  query(partition: string, sortPrefix?: string): AsyncIterable<Item>;
  /** Deleting a missing item is no error. */
  delete(key: ItemKey): Promise<void>;
}

/** A message may arrive late, twice or never: it is only a prompt to look at the table and the blobs. */
export interface Queue<ByStage extends Record<Stage, object> = Messages> {
  send<S extends Stage>(stage: S, messages: readonly ByStage[S][], delayMs?: number): Promise<void>;
}

/** What every stage is given with a message. */
export interface StageContext {
  readonly blobs: (crawl: string) => Blobs;
  readonly queue: Queue;
  readonly now: () => number;
  /** Aborted when the user interrupts: hand back what is unfinished, and return. */
  readonly signal?: AbortSignal;
  /** What has been used since the last call. Only where work is billed. */
  readonly meter?: () => Usage;
}
