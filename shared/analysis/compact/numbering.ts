// Gives each different string a number, without holding the string: 64 bits of its hash stand for it.
// Among five million strings, two share their hash about once in a million crawls.
import { sharedWords } from './column.ts';

export const NOT_FOUND = -1;

const FIRST_SLOTS = 256;

/** An open-addressing hash table. */
export interface Numbers {
  /** Each is 0, or a number plus one. */
  readonly slots: Uint32Array;
  /** Two words for each number. They have a sign, because V8 puts a number of 2³¹ or more on the heap. */
  readonly hashes: Int32Array;
}

const MAX_BYTES_PER_CHARACTER = 3;
let textBytes = Buffer.alloc(4096);
let textView = new DataView(textBytes.buffer);

/** Gives its length in `textBytes`. */
function writeText(text: string): number {
  if (MAX_BYTES_PER_CHARACTER * text.length + 4 > textBytes.length) {
    textBytes = Buffer.alloc(4 * text.length + 4);
    textView = new DataView(textBytes.buffer);
  }
  return textBytes.write(text);
}

/** Writes two words at `at`. */
export function hashInto(words: Int32Array | Uint32Array, at: number, text: string): void {
  hashBytes(words, at, 0, writeText(text));
}

let manyWords = new Int32Array(0);

/** Two words for each, which last until the next call. Turning text into bytes is slow to call, so that is done once for all. */
export function hashAll(texts: readonly string[]): Int32Array {
  if (manyWords.length < 2 * texts.length) manyWords = new Int32Array(4 * texts.length);
  const joined = texts.join('');
  const isAscii = writeText(joined) === joined.length;
  for (let index = 0, start = 0; index < texts.length; index++) {
    const text = texts[index] as string;
    if (isAscii) hashBytes(manyWords, 2 * index, start, text.length);
    else hashInto(manyWords, 2 * index, text);
    start += text.length;
  }
  return manyWords;
}

/** A crawl has tens of millions of links, so it allocates nothing, and reads four bytes at once. */
function hashBytes(words: Int32Array | Uint32Array, at: number, start: number, length: number): void {
  const view = textView;
  let low = 0x811c9dc5 ^ length;
  let high = 0x9747b28c | 0;
  // From the end, whose word may have bytes to spare.
  let mask = (-1 >>> (8 * (-length & 3))) | 0;
  for (let offset = (length - 1) & ~3; offset >= 0; offset -= 4, mask = -1) {
    const word = view.getInt32(start + offset, true) & mask;
    low = Math.imul(low ^ word, 0xcc9e2d51);
    low ^= low >>> 15;
    high = Math.imul(high + word, 0x85ebca6b);
    high ^= high >>> 13;
  }
  low = Math.imul(low ^ (high >>> 16), 0xc2b2ae35);
  words[at] = low ^ (low >>> 16);
  words[at + 1] = high;
}

const scratch = new Int32Array(2);

/** The slot that holds a hash's number, or else the free one where it belongs. */
function slotOf(slots: Uint32Array, hashes: Int32Array, low: number, high: number): number {
  const mask = slots.length - 1;
  for (let slot = low & mask; ; slot = (slot + 1) & mask) {
    const held = slots[slot] as number;
    if (held === 0 || (hashes[2 * held - 2] === (low | 0) && hashes[2 * held - 1] === (high | 0))) return slot;
  }
}

export function numberOf(numbers: Numbers, text: string): number {
  hashInto(scratch, 0, text);
  return numberOfHash(numbers, scratch[0] as number, scratch[1] as number);
}

/** Takes what `hashInto` wrote. */
export function numberOfHash({ slots, hashes }: Numbers, low: number, high: number): number {
  return (slots[slotOf(slots, hashes, low, high)] as number) - 1;
}

/**
 * Reads the first slot of each hash, for the processor to cache. These reads overlap, where those of one look-up after
 * another would each wait for memory.
 */
function prefetch(slots: Uint32Array, words: Int32Array, length: number): void {
  let sum = 0;
  for (let at = 0; at < length; at += 2) sum |= slots[(words[at] as number) & (slots.length - 1)] as number;
  scratch[0] = sum;
}

/** `numberOf` for many at once, which is quicker in a large table. */
export function numbersOf(numbers: Numbers, texts: readonly string[]): number[] {
  const words = hashAll(texts);
  prefetch(numbers.slots, words, 2 * texts.length);
  return texts.map((_, index) => numberOfHash(numbers, words[2 * index] as number, words[2 * index + 1] as number));
}

/** Numbers count from 0, in the order in which their strings were first added. */
export class Numbering {
  #slots = new Uint32Array(FIRST_SLOTS);
  /** As long as `slots`, and so full when half of those are. */
  #hashes = new Int32Array(FIRST_SLOTS);
  #count = 0;

  get count(): number {
    return this.#count;
  }

  find(text: string): number {
    return numberOf({ slots: this.#slots, hashes: this.#hashes }, text);
  }

  add(text: string): number {
    hashInto(scratch, 0, text);
    return this.addHash(scratch[0] as number, scratch[1] as number);
  }

  /** Makes `addHash` quicker for these hashes. */
  prefetch(words: Int32Array): void {
    prefetch(this.#slots, words, words.length);
  }

  /** Takes what `hashInto` wrote. */
  addHash(low: number, high: number): number {
    if (2 * this.#count === this.#slots.length) this.#grow();
    const slot = slotOf(this.#slots, this.#hashes, low, high);
    if (this.#slots[slot] === 0) {
      this.#hashes[2 * this.#count] = low;
      this.#hashes[2 * this.#count + 1] = high;
      this.#slots[slot] = ++this.#count;
    }
    return (this.#slots[slot] as number) - 1;
  }

  /** Empties it. */
  finish(): Numbers {
    const [slots, hashes] = [sharedWords(this.#slots.length), new Int32Array(sharedWords(2 * this.#count).buffer)];
    slots.set(this.#slots);
    hashes.set(this.#hashes.subarray(0, hashes.length));
    this.clear();
    return { slots, hashes };
  }

  clear(): void {
    this.#slots = new Uint32Array(this.#slots.buffer.transfer(4 * FIRST_SLOTS)).fill(0);
    this.#hashes = new Int32Array(this.#hashes.buffer.transfer(4 * FIRST_SLOTS));
    this.#count = 0;
  }

  #grow(): void {
    const hashes = new Int32Array(this.#hashes.buffer.transfer(2 * this.#hashes.byteLength));
    const slots = new Uint32Array(this.#slots.buffer.transfer(hashes.byteLength)).fill(0);
    for (let number = 0; number < this.#count; number++)
      slots[slotOf(slots, hashes, hashes[2 * number] as number, hashes[2 * number + 1] as number)] = number + 1;
    [this.#slots, this.#hashes] = [slots, hashes];
  }
}
