// Parquet's encodings, one value at a time: https://parquet.apache.org/docs/file-format/data-pages/encodings/
// The library's own take whole arrays of any type, which is several times as slow for a crawl's millions of links.
import { ByteWriter } from 'hyparquet-writer';

export interface Encoder<Value> {
  readonly encoding: 'PLAIN' | 'RLE' | 'RLE_DICTIONARY';
  add(value: Value, times: number): void;
  /** Empties it. The bytes last until the next `add`. */
  take(): Uint8Array;
}

/** Empties `writer`. The bytes last until it is written again. */
export function takeBytes(writer: ByteWriter): Uint8Array {
  const bytes = writer.getBytes();
  writer.index = 0;
  return bytes;
}

/** Numbers from 0 to 255, each with how often it repeats. */
export class Runs {
  readonly #bytes = new ByteWriter();
  #value = 0;
  #count = 0;

  add(value: number, times: number): void {
    if (value !== this.#value) {
      this.#endRun();
      this.#value = value;
    }
    this.#count += times;
  }

  take(): Uint8Array {
    this.#endRun();
    return takeBytes(this.#bytes);
  }

  #endRun(): void {
    if (this.#count === 0) return;
    this.#bytes.appendVarInt(2 * this.#count);
    this.#bytes.appendUint8(this.#value);
    this.#count = 0;
  }
}

export class Booleans implements Encoder<boolean> {
  readonly encoding = 'RLE';
  readonly #runs = new Runs();

  add(value: boolean, times: number): void {
    this.#runs.add(value ? 1 : 0, times);
  }

  take(): Uint8Array {
    const [length, runs] = [Buffer.alloc(4), this.#runs.take()];
    length.writeUint32LE(runs.length);
    return Buffer.concat([length, runs]);
  }
}

/** Typed arrays are little-endian, as Parquet is, wherever botsight runs. */
const NUMBER_ARRAYS = {
  INT32: (numbers: Float64Array) => {
    const integers = new Int32Array(numbers);
    for (let at = 0; at < numbers.length; at++)
      if (integers[at] !== numbers[at]) throw new RangeError(`${numbers[at]} does not fit an integer column`);
    return integers;
  },
  INT64: (numbers: Float64Array) => BigInt64Array.from(numbers, BigInt),
  DOUBLE: (numbers: Float64Array) => numbers,
};

export class PlainNumbers implements Encoder<number> {
  readonly encoding = 'PLAIN';
  readonly #type: keyof typeof NUMBER_ARRAYS;
  #numbers = new Float64Array(256);
  #count = 0;

  constructor(type: keyof typeof NUMBER_ARRAYS) {
    this.#type = type;
  }

  add(value: number, times: number): void {
    const end = this.#count + times;
    if (end > this.#numbers.length) {
      const longer = new Float64Array(2 * end);
      longer.set(this.#numbers);
      this.#numbers = longer;
    }
    for (let at = this.#count; at < end; at++) this.#numbers[at] = value;
    this.#count = end;
  }

  take(): Uint8Array {
    const { buffer, byteLength } = NUMBER_ARRAYS[this.#type](this.#numbers.subarray(0, this.#count));
    this.#count = 0;
    return new Uint8Array(buffer, 0, byteLength);
  }
}

const MAX_BYTES_PER_CHARACTER = 3;
const SHORT_TEXT = 24;
const LAST_ASCII = 0x7f;

/** `bytes.write`, which takes longer to call than copying a link's few words does. */
function writeText(bytes: Buffer, text: string, start: number): number {
  if (text.length > SHORT_TEXT) return bytes.write(text, start);
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > LAST_ASCII) return bytes.write(text, start);
    bytes[start + index] = code;
  }
  return text.length;
}

export class PlainTexts implements Encoder<string> {
  readonly encoding = 'PLAIN';
  #bytes = Buffer.alloc(0);
  #used = 0;

  add(text: string, times: number): void {
    const limit = this.#used + times * (4 + MAX_BYTES_PER_CHARACTER * text.length);
    if (limit > this.#bytes.length) this.#bytes = Buffer.concat([this.#bytes], 2 * limit);
    for (let time = 0; time < times; time++) {
      const length = writeText(this.#bytes, text, this.#used + 4);
      this.#used = this.#bytes.writeUint32LE(length, this.#used) + length;
    }
  }

  take(): Uint8Array {
    const bytes = this.#bytes.subarray(0, this.#used);
    this.#used = 0;
    return bytes;
  }
}

const INDEX_BITS = 8;
const MAX_ENTRIES = 2 ** INDEX_BITS;

/** Each text once, and a byte for each use. Ask `hasRoomFor` before adding. */
export class Dictionary implements Encoder<string> {
  readonly encoding = 'RLE_DICTIONARY';
  readonly #indexes = new Map<string, number>();
  readonly #runs = new Runs();

  get size(): number {
    return this.#indexes.size;
  }

  hasRoomFor(texts: number): boolean {
    return this.size + texts <= MAX_ENTRIES;
  }

  add(text: string, times: number): void {
    const index = this.#indexes.get(text) ?? this.size;
    if (index === this.size) this.#indexes.set(text, index);
    this.#runs.add(index, times);
  }

  take(): Uint8Array {
    return Buffer.concat([Uint8Array.of(INDEX_BITS), this.#runs.take()]);
  }

  /** What the indexes stand for. */
  entries(): Uint8Array {
    const texts = new PlainTexts();
    for (const text of this.#indexes.keys()) texts.add(text, 1);
    return texts.take();
  }
}
