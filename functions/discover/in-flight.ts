// The batches that are out. Their blobs tell what has happened to them: no message is needed.
import { type Entry, type HostShare, isFinished, type LegResult, type Order } from '../../shared/model/batch.ts';
import { claim, claimStatus } from '../../shared/pipeline/claim.ts';
import { type Failure, readFailure, reasonOfUntaken } from '../../shared/pipeline/failure.ts';
import type { LegMessage } from '../../shared/pipeline/messages.ts';
import { type CrawlState, hostOfQueue, type InFlightBatch, type QueueKey } from '../../shared/pipeline/state.ts';
import { KEYS } from '../../shared/store/layout.ts';
import { readLegs } from '../../shared/store/leg-store.ts';
import { unpack, writeJson } from '../../shared/store/packing.ts';
import { upgrade, versioned } from '../../shared/store/upgrade/versioned.ts';
import type { Scope } from './scope.ts';
import type { Transaction } from './transaction.ts';

type State = Pick<CrawlState, 'id' | 'inFlight' | 'lastBatch' | 'abandoned' | 'endsAt' | 'templates' | 'progressAt'>;
type Needs = Readonly<{ transaction: Transaction; scope: Scope; now: number }>;

/** A batch that is no longer out. It has no `failure` if it was only let go, as when the whole process was killed. */
export type EndedBatch = { readonly batch: InFlightBatch; readonly order: Order } & (
  | { readonly outcome: 'finished'; readonly legs: readonly LegResult[] }
  | { readonly outcome: 'abandoned'; readonly failure?: Failure; readonly untaken?: boolean }
);

interface Situation {
  /** The crawl has been stopped, or its time is up. */
  readonly ending: boolean;
  /** The process that ran the crawl has ended, so its claims need not be waited out. */
  readonly workersGone: boolean;
}

/** Doubles with each prompt, so that a backlog is not made worse. */
const PROMPT_AGAIN_MS = 50_000;
/** With no progress in all that time, about half an hour, it is no backlog. */
const MAX_PROMPTS = 4;

export class InFlight {
  /** To be sent once the step is published. */
  readonly messages: LegMessage[] = [];
  readonly #state: State;
  readonly #parts: Needs;

  constructor(state: State, parts: Needs) {
    this.#state = state;
    this.#parts = parts;
  }

  get batches(): readonly InFlightBatch[] {
    return this.#state.inFlight;
  }

  /** The empty host stands for all that are outside the scope. */
  on(host: string): InFlightBatch[] {
    return this.batches.filter(({ queue }) => hostOfQueue(queue) === host);
  }

  /** Those that hold a share of the host's rate. */
  pacedOn(host: string): InFlightBatch[] {
    return this.on(host).filter(({ share }) => !share || share.state === 'regained');
  }

  /** Frees the share of a batch that has sent all its requests. A message that comes late changes nothing. */
  release(number: number, stillOpen: number): void {
    const batch = this.batches.find(({ batch }) => batch === number);
    if (batch) batch.share ??= { state: 'released', stillOpen };
  }

  /** Gives its share back to a batch that waits to be rendered. */
  regain(batch: InFlightBatch): void {
    batch.share = { state: 'regained' };
    batch.promptedAt = this.#parts.now;
    this.#prompt(batch, 1);
  }

  async start(queue: QueueKey, entries: readonly Entry[], share: HostShare | null): Promise<void> {
    const { transaction, scope, now } = this.#parts;
    const name = transaction.newName();
    const order: Order = {
      entries,
      share,
      ...scope.forWorkers,
      endsAt: this.#state.endsAt,
      templates: this.#state.templates,
    };
    await writeJson(transaction.blobs, KEYS.order(name), versioned(order));
    const batch: InFlightBatch = {
      batch: ++this.#state.lastBatch,
      order: name,
      queue,
      size: entries.length,
      rate: share?.rate ?? 0,
      concurrency: share?.concurrency ?? 0,
      robots: entries[0]?.role === 'robots',
      promptedAt: now,
      prompts: 0,
    };
    this.#state.inFlight.push(batch);
    this.#prompt(batch, 0);
  }

  /** Ends a batch that is back or never will be, and prompts again for one that seems to have lost its message. */
  async check(batch: InFlightBatch, { ending, workersGone }: Situation): Promise<EndedBatch | undefined> {
    const { transaction, now } = this.#parts;
    const legs = await readLegs(transaction.blobs, batch.batch);
    if (isFinished(legs)) return { outcome: 'finished', batch, order: await this.#remove(batch), legs };
    if (legs[0]?.host.released && batch.share?.state !== 'regained') {
      batch.share = { state: 'wanted' };
      return undefined;
    }

    const key = KEYS.claim(batch.batch, legs.length);
    const stage = legs.length === 0 ? 'fetch' : 'render';
    const status = await claimStatus(transaction.blobs, key, stage, now);
    if (status !== 'free' && workersGone) return this.abandon(batch);
    if (status === 'expired') return this.abandon(batch, { failure: await readFailure(transaction.blobs, key, stage) });
    if (status === 'held') {
      batch.prompts = 0;
      return undefined;
    }

    const waitMs = PROMPT_AGAIN_MS * 2 ** (ending ? 0 : batch.prompts);
    if (!workersGone && now < batch.promptedAt + waitMs) return undefined;
    // Taking the claim makes sure that no worker starts on it after all.
    if (ending && (await claim(transaction.blobs, key, now))) return this.abandon(batch);
    if (!workersGone && batch.prompts >= MAX_PROMPTS && now > this.#state.progressAt + 1.5 * waitMs)
      return this.abandon(batch, { failure: { stage, reason: reasonOfUntaken(stage), general: true }, untaken: true });
    batch.promptedAt = now;
    batch.prompts++;
    this.#prompt(batch, legs.length);
    return undefined;
  }

  #prompt({ batch, order }: InFlightBatch, leg: number): void {
    this.messages.push({ crawl: this.#state.id, batch, order, leg });
  }

  /** Its finished WARC files stay, since other batches' revisit records may refer to them. */
  async abandon(batch: InFlightBatch, why: { failure?: Failure; untaken?: boolean } = {}): Promise<EndedBatch> {
    this.#state.abandoned.push(batch.batch);
    return { outcome: 'abandoned', batch, order: await this.#remove(batch), ...why };
  }

  async #remove(batch: InFlightBatch): Promise<Order> {
    const { transaction } = this.#parts;
    this.#state.inFlight = this.batches.filter((other) => other !== batch);
    transaction.deleteBlobOnCommit(KEYS.order(batch.order));
    return upgrade('order', unpack(await transaction.readBlob(KEYS.order(batch.order))));
  }
}
