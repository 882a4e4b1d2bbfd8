// The keys by which duplicates are found would be a quarter of the memory that an index takes to build, and are read
// one rule at a time. So they wait in blobs, in blocks that hold each rule's keys together.
import pMap from 'p-map';
import type { Blobs } from '../../store/blobs.ts';
import { missingDraftError } from '../../store/damage.ts';
import { KEY_WORDS } from './duplicates.ts';

const RECORDS_PER_BLOCK = 100_000;
const READS_AT_ONCE = 4;

export class LikenessKeys {
  readonly #blobs: Blobs;
  readonly #prefix: string;
  readonly #blockRecords: number;
  readonly #block: Uint32Array;
  #storedBlocks = 0;
  #held = 0;
  #ofRule: Uint32Array | undefined;

  constructor(blobs: Blobs, prefix: string, recordsPerBlock = RECORDS_PER_BLOCK) {
    this.#blobs = blobs;
    this.#prefix = prefix;
    this.#blockRecords = recordsPerBlock;
    this.#block = new Uint32Array(KEY_WORDS * recordsPerBlock);
  }

  /** Takes `KEY_WORDS` for each of the crawl's next records. */
  async add(words: Uint32Array): Promise<void> {
    const [block, records] = [this.#block, this.#blockRecords];
    for (let start = 0; start < words.length; start += KEY_WORDS) {
      for (let word = 0, at = 2 * this.#held; word < KEY_WORDS; word += 2, at += 2 * records) {
        block[at] = words[start + word] as number;
        block[at + 1] = words[start + word + 1] as number;
      }
      if (++this.#held < records) continue;
      await this.#blobs.put(this.#prefix + this.#storedBlocks++, new Uint8Array(block.buffer));
      this.#held = 0;
    }
  }

  /** Two words for each record, in their order. They last until the next call. */
  async ofRule(rule: number): Promise<Uint32Array> {
    const [words, stored] = [2 * this.#blockRecords, this.#storedBlocks];
    this.#ofRule ??= new Uint32Array(stored * words + 2 * this.#held);
    const all = new Uint8Array(this.#ofRule.buffer);
    const read = async (block: number): Promise<void> => {
      const key = this.#prefix + block;
      const bytes = await this.#blobs.get(key, { offset: 4 * rule * words, length: 4 * words });
      if (!bytes) throw missingDraftError(key);
      all.set(bytes, 4 * block * words);
    };
    await pMap(Array(stored).keys(), read, { concurrency: READS_AT_ONCE });
    this.#ofRule.set(this.#block.subarray(rule * words, rule * words + 2 * this.#held), stored * words);
    return this.#ofRule;
  }
}
