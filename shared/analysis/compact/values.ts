// Any JSON value for each URL. Equal values are held once, so one that many URLs share costs each four bytes.
import { Column } from './column.ts';
import { Numbering } from './numbering.ts';
import { TextReader, type Texts, TextsBuilder } from './texts.ts';

export type Json<Value> = string & { readonly of?: Value };

export const toJson = <Value>(value: Value): Json<Value> => JSON.stringify(value);

export interface Values<Value> {
  /** For each URL: 0, or its value's number plus one. */
  readonly numbers: Uint32Array;
  readonly distinct: Texts;
  /** Never set. It gives the type. */
  readonly of?: Value;
}

export class ValuesBuilder<Value> {
  readonly #numbers = new Column();
  readonly #numbering = new Numbering();
  readonly #distinct = new TextsBuilder();
  #last: { json: Json<Value> | null; number: number } = { json: null, number: -1 };

  get(id: number): Value | undefined {
    const number = this.#numbers.get(id);
    return number === 0 ? undefined : JSON.parse(this.#distinct.get(number - 1));
  }

  set(id: number, json: Json<Value> | null): void {
    // Comparing is quicker than hashing, and most values are like the one before them.
    if (json !== this.#last.json) this.#last = { json, number: json === null ? -1 : this.#numberOf(json) };
    this.#numbers.set(id, this.#last.number + 1);
  }

  #numberOf(json: Json<Value>): number {
    const number = this.#numbering.add(json);
    if (!this.#distinct.has(number)) this.#distinct.set(number, json);
    return number;
  }

  finish(): Values<Value> {
    this.#numbering.clear();
    return { numbers: this.#numbers.finish(), distinct: this.#distinct.finish() };
  }
}

/** A power of two. */
const PARSED_VALUES = 4096;

/** Keeps the values that it parsed last, so callers must not change them. */
export class ValueReader<Value> {
  readonly #numbers: Uint32Array;
  readonly #distinct: TextReader;
  readonly #parsed = new Array<Value | undefined>(PARSED_VALUES).fill(undefined);
  readonly #parsedNumbers = new Uint32Array(PARSED_VALUES);

  constructor({ numbers, distinct }: Values<Value>) {
    this.#numbers = numbers;
    this.#distinct = new TextReader(distinct);
  }

  get(id: number): Value | undefined {
    const number = id < this.#numbers.length ? (this.#numbers[id] as number) : 0;
    if (number === 0) return undefined;
    const slot = number & (PARSED_VALUES - 1);
    if (this.#parsedNumbers[slot] !== number) {
      this.#parsed[slot] = JSON.parse(this.#distinct.get(number - 1));
      this.#parsedNumbers[slot] = number;
    }
    return this.#parsed[slot];
  }
}
