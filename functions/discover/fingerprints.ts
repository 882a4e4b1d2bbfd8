/**
 * A set of strings that keeps only a 64-bit hash of each, in 11 to 22 bytes. Among five million URLs, the chance that
 * any two share a hash is below one in a million.
 */
export class Fingerprints {
  /** Open addressing. A slot is two words, and is empty while the first is 0. */
  #slots = new Int32Array(2048);
  #size = 0;
  #added: number[] = [];

  get size(): number {
    return this.#size;
  }

  get memoryBytes(): number {
    return this.#slots.byteLength;
  }

  has(text: string): boolean {
    hashInto(pair, text);
    return this.#slots[this.#slotOf(pair[0], pair[1])] !== 0;
  }

  /** Returns whether it was new. */
  add(text: string): boolean {
    hashInto(pair, text);
    const isNew = this.#insert(pair[0], pair[1]);
    if (isNew) this.#added.push(pair[0], pair[1]);
    return isNew;
  }

  /** The bytes of what `add` has added since the last call. */
  takeAdded(): Uint8Array {
    const bytes = new Uint8Array(Int32Array.from(this.#added).buffer);
    this.#added = [];
    return bytes;
  }

  toBytes(): Uint8Array {
    const [slots, words] = [this.#slots, new Int32Array(this.#size * 2)];
    for (let slot = 0, at = 0; slot < slots.length; slot += 2) {
      if (slots[slot] === 0) continue;
      words[at++] = slots[slot] as number;
      words[at++] = slots[slot + 1] as number;
    }
    return new Uint8Array(words.buffer);
  }

  load(bytes: Uint8Array): void {
    const words = new Int32Array(new Uint8Array(bytes).buffer);
    // Growing first matters: filling a small table in another table's order would make long runs.
    while (this.#size + words.length / 2 > this.#slots.length * LOAD) this.#grow();
    this.#place(words);
  }

  #place(words: Int32Array): void {
    for (let index = 0; index < words.length; index += 2) {
      const high = words[index];
      if (high) this.#insert(high, words[index + 1] ?? 0);
    }
  }

  #grow(): void {
    const old = this.#slots;
    this.#slots = new Int32Array(old.length * 2);
    this.#size = 0;
    this.#place(old);
  }

  #insert(high: number, low: number): boolean {
    const slot = this.#slotOf(high, low);
    if (this.#slots[slot] !== 0) return false;
    this.#slots[slot] = high;
    this.#slots[slot + 1] = low;
    if (++this.#size > this.#slots.length * LOAD) this.#grow();
    return true;
  }

  #slotOf(high: number, low: number): number {
    const slots = this.#slots;
    const mask = slots.length - 1;
    let slot = (low << 1) & mask;
    while (slots[slot] !== 0 && (slots[slot] !== high || slots[slot + 1] !== low)) slot = (slot + 2) & mask;
    return slot;
  }
}

/** Three quarters of the slots, counted in words. */
const LOAD = 0.375;

const pair: [number, number] = [0, 0];

/** Every link of a crawl passes through here, and `node:crypto` takes ten times as long. Stored data depends on it. */
function hashInto(words: [number, number], text: string): void {
  let high = 0x6a09e667;
  let low = 0x3c6ef372;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    high = Math.imul(high ^ unit, 0x9e3779b1);
    low = Math.imul(low ^ unit ^ (high >>> 15), 0x85ebca6b);
    high ^= low >>> 13;
  }
  low = Math.imul(low ^ (low >>> 16), 0xc2b2ae35);
  words[0] = high || 1;
  words[1] = low ^ (low >>> 15);
}
