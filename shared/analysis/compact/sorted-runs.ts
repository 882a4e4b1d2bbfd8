// Sorts more than memory holds. Each writer stores sorted runs, and a reader merges those of all writers.
import { zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import { FAST_ZSTD, free } from '../../formats/zstd.ts';
import type { Blobs } from '../../store/blobs.ts';
import { missingDraftError } from '../../store/damage.ts';

/** What a writer holds before it stores a run. */
const RUN_BYTES = 16_000_000;
/** What a reader holds of each run. */
const BLOCK_BYTES = 64_000;
/** A line is its item's rank, and then the item as JSON. */
const RANK_BYTES = 4;
const NEWLINE = 0x0a;
const MAX_BYTES_PER_CHARACTER = 3;

export interface Run<Item> {
  readonly key: string;
  /** Its blocks are compressed one by one. This has where each ends. */
  readonly ends: readonly number[];
  /** From `onlyRun`, in place of any blocks. */
  readonly items?: readonly Item[];
}

type AnyRunWriter<Item> = Pick<RunWriter<Item>, 'add' | 'flush' | 'close'>;

/** For a sole writer of few items, which are then neither copied nor stored. */
export function onlyRun<Item>(): AnyRunWriter<Item> {
  const items: Item[] = [];
  return {
    add(rank, item) {
      items[rank] = item;
    },
    flush: async () => {},
    close: async () => [{ key: '', ends: [], items }],
  };
}

export class RunWriter<Item> {
  readonly #blobs: Blobs;
  readonly #prefix: string;
  readonly #runs: Run<Item>[] = [];
  /** The lines, as bytes in one buffer, which the garbage collector need not copy. */
  #held = Buffer.alloc(0);
  readonly #ranks: number[] = [];
  /** Where each line starts, and then where the next will. */
  #starts = [0];

  constructor(blobs: Blobs, prefix: string) {
    this.#blobs = blobs;
    this.#prefix = prefix;
  }

  /** `rank` is the item's place in the order. Across all writers, ranks count from 0 and have no gap. */
  add(rank: number, item: Item): void {
    const [json, start] = [JSON.stringify(item), this.#bytes];
    const limit = start + RANK_BYTES + MAX_BYTES_PER_CHARACTER * json.length + 1;
    if (limit > this.#held.length) this.#held = Buffer.concat([this.#held.subarray(0, start)], 2 * limit);
    let end = this.#held.writeUint32LE(rank, start);
    end += this.#held.write(json, end);
    this.#held[end] = NEWLINE;
    this.#ranks.push(rank);
    this.#starts.push(end + 1);
  }

  async flush(): Promise<void> {
    if (this.#bytes >= RUN_BYTES) await this.#store();
  }

  async close(): Promise<Run<Item>[]> {
    if (this.#bytes > 0) await this.#store();
    free(this.#held);
    return this.#runs;
  }

  get #bytes(): number {
    return this.#starts.at(-1) as number;
  }

  async #store(): Promise<void> {
    const [ranks, starts] = [this.#ranks.splice(0), this.#starts];
    const order = [...ranks.keys()].sort((a, b) => (ranks[a] as number) - (ranks[b] as number));
    const [blocks, ends]: [Buffer[], number[]] = [[], []];
    const lines: Buffer[] = [];
    let bytes = 0;
    order.forEach((number, index) => {
      const line = this.#held.subarray(starts[number], starts[number + 1]);
      lines.push(line);
      bytes += line.length;
      if (bytes < BLOCK_BYTES && index < order.length - 1) return;
      const block = zstdCompressSync(Buffer.concat(lines.splice(0)), FAST_ZSTD);
      blocks.push(block);
      ends.push((ends.at(-1) ?? 0) + block.length);
      bytes = 0;
    });
    const key = this.#prefix + this.#runs.length;
    this.#starts = [0];
    this.#runs.push({ key, ends });
    await this.#blobs.put(key, Buffer.concat(blocks));
  }
}

/** Reads a run line by line, and asks for each block while the one before it is read. */
class RunCursor {
  readonly #blobs: Blobs;
  readonly #run: Run<unknown>;
  #blocksAsked = 0;
  #coming: Promise<Uint8Array | undefined> | undefined;
  #block = Buffer.alloc(0);
  #at = 0;

  constructor(blobs: Blobs, run: Run<unknown>) {
    this.#blobs = blobs;
    this.#run = run;
    this.#askForBlock();
  }

  get needsBlock(): boolean {
    return this.#at === this.#block.length;
  }

  get rank(): number {
    return this.#block.readUint32LE(this.#at);
  }

  take(): string {
    const start = this.#at + RANK_BYTES;
    const end = this.#block.indexOf(NEWLINE, start);
    this.#at = end + 1;
    return this.#block.toString('utf8', start, end);
  }

  /** False at the run's end. */
  async nextBlock(): Promise<boolean> {
    if (!this.#coming) return false;
    const compressed = await this.#coming;
    if (!compressed) throw missingDraftError(this.#run.key);
    free(this.#block);
    [this.#block, this.#at] = [zstdDecompressSync(compressed, { chunkSize: BLOCK_BYTES + BLOCK_BYTES / 4 }), 0];
    this.#askForBlock();
    return true;
  }

  #askForBlock(): void {
    const { key, ends } = this.#run;
    const [offset = 0, end] = [ends[this.#blocksAsked - 1], ends[this.#blocksAsked++]];
    this.#coming = end === undefined ? undefined : this.#blobs.get(key, { offset, length: end - offset });
    // A failure surfaces when the block is needed.
    this.#coming?.catch(() => {});
  }
}

const GROUP_CHARACTERS = 100_000;

/** All items in the order of their ranks, a few at a time. */
export async function* mergeRuns<Item>(blobs: Blobs, runs: readonly Run<Item>[]): AsyncGenerator<Item[]> {
  if (runs[0]?.items) return yield [...runs[0].items];
  const byNextRank = new Map<number, RunCursor>();
  for (const cursor of runs.map((run) => new RunCursor(blobs, run)))
    if (await cursor.nextBlock()) byNextRank.set(cursor.rank, cursor);

  const group: Item[] = [];
  for (let rank = 0, characters = 0; byNextRank.size > 0; rank++) {
    const cursor = byNextRank.get(rank);
    if (!cursor) throw new Error(`No run has the item of rank ${rank}`);
    byNextRank.delete(rank);
    const json = cursor.take();
    group.push(JSON.parse(json));
    if (!cursor.needsBlock || (await cursor.nextBlock())) byNextRank.set(cursor.rank, cursor);
    characters += json.length;
    if (characters < GROUP_CHARACTERS) continue;
    characters = 0;
    yield group.splice(0);
  }
  yield group;
}
