// Steps whose results are blobs. Running a judging over them does no work: it passes the steps that are done, and stops
// at those that are due.
import pMap from 'p-map';
import type { Divisible, StepResult, StepResults, Steps } from '../../shared/analysis/steps.ts';
import { addUsage, type Usage } from '../../shared/model/usage.ts';
import type { Blobs } from '../../shared/store/blobs.ts';
import { readJson, writeJson } from '../../shared/store/packing.ts';
import { readValues, writeValues } from './stored-values.ts';

export interface DueStep {
  readonly name: string;
  isDone(): Promise<boolean>;
  run(): Promise<void>;
}

/** Written after a step's results, to say that they are all there. */
interface Receipt {
  readonly fields: readonly string[];
  readonly usage: Usage;
}

interface StoredStepsOptions {
  readonly scratch: string;
  readonly batchesPerStep: number;
  readonly meter?: () => Usage;
}

class NotDone extends Error {}

const READS_AT_ONCE = 32;

export class StoredSteps implements Steps {
  readonly scratch: string;
  /** Of the steps that were passed. */
  usage: Usage = {};
  readonly #blobs: Blobs;
  readonly #options: StoredStepsOptions;
  readonly #due: DueStep[] = [];
  readonly #lookups: Promise<unknown>[] = [];

  constructor(blobs: Blobs, options: StoredStepsOptions) {
    this.scratch = options.scratch;
    this.#blobs = blobs;
    this.#options = options;
  }

  /** The steps that `judging` waits for. None, if it has come to its end. */
  async dueIn(judging: () => Promise<unknown>): Promise<DueStep[]> {
    await judging().catch((error) => {
      if (!(error instanceof NotDone)) throw error;
    });
    // Of steps that run side by side, the first that is due has stopped it.
    await Promise.all(this.#lookups);
    return this.#due;
  }

  async run<Fields extends object>(name: string, work: () => Promise<Fields>): Promise<StepResults<Fields>> {
    const receipt = await this.#look(name, async () => {
      const fields = Object.entries(await work());
      for (const [field, value] of fields) await writeValues(this.#blobs, this.#keyOf(name, field), [value]);
      return fields.map(([field]) => field);
    });
    if (!receipt) throw new NotDone();
    this.usage = addUsage(this.usage, receipt.usage);
    const read = (field: string) => async () =>
      (await Array.fromAsync(readValues(this.#blobs, this.#keyOf(name, field))))[0];
    return Object.fromEntries(receipt.fields.map((field) => [field, read(field)])) as never;
  }

  async divide<Item, Value>(
    name: string,
    over: Divisible<Item>,
    work: (items: readonly Item[]) => Promise<Value>,
  ): Promise<StepResult<Value[]>> {
    const values = await this.stream(name, over, async function* (items) {
      yield await work(items);
    });
    return () => Array.fromAsync(values);
  }

  async stream<Item, Value>(
    name: string,
    { items, weight }: Divisible<Item>,
    work: (items: readonly Item[]) => AsyncIterable<Value>,
  ): Promise<AsyncIterable<Value>> {
    const blobs = this.#blobs;
    const size = Math.max(1, Math.floor(this.#options.batchesPerStep / weight));
    const slices = Array.from({ length: Math.ceil(items.length / size) }, (_, number) => ({
      step: `${name}-${number}`,
      key: this.#keyOf(name, `${number}`),
      items: items.slice(number * size, (number + 1) * size),
    }));

    // One receipt for them all spares each later invocation the reading of theirs.
    let receipt = await this.#receiptOf(name);
    if (!receipt) {
      const receipts = await pMap(
        slices,
        ({ step, key, items }) => this.#look(step, () => writeValues(blobs, key, work(items)).then(() => [])),
        { concurrency: READS_AT_ONCE },
      );
      if (receipts.includes(undefined)) throw new NotDone();
      receipt = { fields: [], usage: receipts.reduce<Usage>((sum, one) => addUsage(sum, one?.usage), {}) };
      await writeJson(blobs, this.#receiptKey(name), receipt);
    }
    this.usage = addUsage(this.usage, receipt.usage);
    return {
      async *[Symbol.asyncIterator]() {
        for (const { key } of slices) yield* readValues<Value>(blobs, key);
      },
    };
  }

  /** Notes the step as due, unless it has a receipt. `store` does it, and returns the names of its results. */
  #look(name: string, store: () => Promise<string[]>): Promise<Receipt | undefined> {
    const step: DueStep = {
      name,
      isDone: async () => (await this.#receiptOf(name)) !== undefined,
      run: async () => {
        const receipt: Receipt = { fields: await store(), usage: this.#options.meter?.() ?? {} };
        await writeJson(this.#blobs, this.#receiptKey(name), receipt);
      },
    };
    const lookup = this.#receiptOf(name).then((receipt) => {
      if (!receipt) this.#due.push(step);
      return receipt;
    });
    this.#lookups.push(lookup);
    return lookup;
  }

  #receiptOf(name: string): Promise<Receipt | undefined> {
    return readJson(this.#blobs, this.#receiptKey(name));
  }

  #receiptKey(name: string): string {
    return this.#keyOf(name, 'receipt.json');
  }

  #keyOf(name: string, part: string): string {
    return `${this.scratch}steps/${name}/${part}`;
  }
}
