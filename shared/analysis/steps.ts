// Judging is a series of steps. In one process they are plain calls. On a stack each step of a large crawl is an
// invocation of its own, and the code around the steps runs again in every invocation, so it must do no work itself.
import { randomUUID } from 'node:crypto';
import type { Blobs } from '../store/blobs.ts';
import { DRAFTS_FOLDER } from '../store/layout.ts';

/** Gives a step's result, which may first have to be read. So a later step holds only what it asks for. */
export type StepResult<Value> = () => Promise<Value>;

export type StepResults<Fields> = { readonly [Name in keyof Fields]: StepResult<Fields[Name]> };

/** Work that can be divided. */
export interface Divisible<Item> {
  readonly items: readonly Item[];
  /** How long one item takes, in multiples of reading a batch. */
  readonly weight: number;
}

/** Each step has a name of its own, gives plain data and typed arrays, and does no harm when it is done twice. */
export interface Steps {
  /** The folder of the blobs that last only until the results are written. */
  readonly scratch: string;
  run<Fields extends object>(name: string, work: () => Promise<Fields>): Promise<StepResults<Fields>>;
  /** `work` gets all the items, or a slice of them at each call. */
  divide<Item, Value>(
    name: string,
    over: Divisible<Item>,
    work: (items: readonly Item[]) => Promise<Value>,
  ): Promise<StepResult<Value[]>>;
  /** `divide` for more values than memory holds. They may be made only as they are read, so read them once. */
  stream<Item, Value>(
    name: string,
    over: Divisible<Item>,
    work: (items: readonly Item[]) => AsyncIterable<Value>,
  ): Promise<AsyncIterable<Value>>;
}

const resultOf =
  <Value>(value: Value): StepResult<Value> =>
  async () =>
    value;

export function inOneGo(out: Blobs): Steps & AsyncDisposable {
  // Two commands may judge one crawl at the same time.
  const scratch = `${DRAFTS_FOLDER}${randomUUID()}/`;
  return {
    scratch,
    async run(_name, work) {
      return Object.fromEntries(Object.entries(await work()).map(([name, value]) => [name, resultOf(value)])) as never;
    },
    divide: async (_name, { items }, work) => resultOf([await work(items)]),
    stream: async (_name, { items }, work) => work(items),
    // Drafts that stay do no harm, and a failure here would hide the one that ended the judging.
    [Symbol.asyncDispose]: () => out.deleteFolder(scratch).catch(() => {}),
  };
}
