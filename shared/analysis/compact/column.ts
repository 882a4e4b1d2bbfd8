/** In memory that threads share, so that handing it to one copies nothing. */
export const sharedWords = (length: number): Uint32Array => new Uint32Array(new SharedArrayBuffer(4 * length));

export const sharedBytes = (length: number): Uint8Array => new Uint8Array(new SharedArrayBuffer(length));

/** Whole numbers from 0 to 2³², for which the count is not known in advance. One that was never set is 0. */
export class Column {
  #values = new Uint32Array(256);
  #length = 0;

  get(index: number): number {
    return index < this.#length ? (this.#values[index] as number) : 0;
  }

  set(index: number, value: number): void {
    // A transfer frees the old memory at once, where a copy would wait for the collector.
    if (index >= this.#values.length) this.#values = new Uint32Array(this.#values.buffer.transfer(4 * 2 * index));
    this.#values[index] = value;
    if (index >= this.#length) this.#length = index + 1;
  }

  push(value: number): void {
    this.set(this.#length, value);
  }

  /** Empties the column. */
  finish(length = this.#length): Uint32Array {
    const shared = sharedWords(length);
    shared.set(this.#values.subarray(0, length));
    this.clear();
    return shared;
  }

  clear(): void {
    this.#values = new Uint32Array(this.#values.buffer.transfer(4));
    this.#length = 0;
  }
}
