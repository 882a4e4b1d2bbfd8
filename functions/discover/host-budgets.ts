// Each host has an item of its own, shared by all crawls: what it can take, any pause, and whose turn it is.
import { randomUUID } from 'node:crypto';
import { adjustCapacity, type Capacity, initialCapacity, withinCeiling } from '../../shared/googlebot/crawl-rate.ts';
import type { HostReport, HostShare, LegResult } from '../../shared/model/batch.ts';
import type { Plan } from '../../shared/model/plan.ts';
import { ceilingOf } from '../../shared/model/policy.ts';
import type { Table } from '../../shared/pipeline/ports.ts';
import { hostOfQueue, type InFlightBatch, ITEMS, readState } from '../../shared/pipeline/state.ts';
import { TOPOLOGY } from '../../shared/pipeline/topology.ts';
import { pack, unpack } from '../../shared/store/packing.ts';
import { upgrade, versioned } from '../../shared/store/upgrade/versioned.ts';
import { adjustRendererRate, INITIAL_RENDERER_RATE } from './renderer-rate.ts';
import { Conflict } from './transaction.ts';

interface Turn {
  readonly crawl: string;
  readonly since: number;
  readonly renewedAt: number;
}

export interface HostBudget {
  capacity: Capacity;
  rendererRate: number;
  learnedAt: number;
  notBefore: number;
  holder: Turn | null;
  waiter: Turn | null;
}

interface Loaded {
  readonly budget: HostBudget;
  version: string | null;
  changed: boolean;
}

/** By then, the step that wrote a turn has either published its batches or died. */
const STEP_MS = TOPOLOGY.discover.timeoutSeconds * 1000;
/** After this long, the holder lets a waiting crawl have the host. */
const TURN_MS = 30_000;
const FORGET_MS = 3_600_000;

const hasBatchOn = (inFlight: readonly InFlightBatch[], host: string): boolean =>
  inFlight.some(({ queue }) => hostOfQueue(queue) === host);

export class HostBudgets {
  readonly #table: Table;
  readonly #plan: Plan;
  readonly #now: number;
  readonly #loaded = new Map<string, Loaded>();

  constructor(table: Table, plan: Plan, now: number) {
    this.#table = table;
    this.#plan = plan;
    this.#now = now;
  }

  async learn(host: string, report: HostReport): Promise<void> {
    const { capacity, notBefore } = (await this.#load(host)).budget;
    await this.#change(host, {
      capacity: adjustCapacity(capacity, report, ceilingOf(this.#plan.config, host)),
      notBefore: Math.max(notBefore, report.notBefore),
      learnedAt: this.#now,
    });
  }

  async learnFromRenders({ host, rate }: HostShare, legs: readonly LegResult[]): Promise<void> {
    const { rendererRate } = (await this.#load(host)).budget;
    await this.#change(host, { rendererRate: adjustRendererRate(rendererRate, rate, legs) });
  }

  /** The budget, if it is this crawl's turn. Otherwise the crawl is noted as waiting. */
  async request(host: string): Promise<Readonly<HostBudget> | null> {
    const { budget } = await this.#load(host);
    const { holder, waiter } = budget;
    const otherWaits = this.#isRecent(waiter) && !this.#isOurs(waiter);
    if (holder && this.#isOurs(holder)) return otherWaits && this.#now > holder.since + TURN_MS ? null : budget;
    if (otherWaits) return null;
    if (!holder || !(await this.#isInUse(host, holder))) return budget;
    await this.#change(host, { waiter: this.#renewed(waiter) });
    return null;
  }

  async hold(host: string): Promise<void> {
    const { holder, waiter } = (await this.#load(host)).budget;
    await this.#change(host, { holder: this.#renewed(holder), waiter: this.#isOurs(waiter) ? null : waiter });
  }

  /** Comes before the crawl item is written, so that no batch is ever out without its host being held. */
  async save(): Promise<void> {
    for (const [host, loaded] of this.#loaded) {
      if (loaded.changed && !(await this.#write(host, loaded))) throw new Conflict(`The budget of ${host} has changed`);
    }
  }

  /** Comes after it, and lets go of the hosts on which nothing is in flight. */
  async release(inFlight: readonly InFlightBatch[]): Promise<void> {
    for (const [host, loaded] of this.#loaded) {
      if (hasBatchOn(inFlight, host) || !this.#isOurs(loaded.budget.holder)) continue;
      loaded.budget.holder = null;
      await this.#write(host, loaded);
    }
  }

  /** A crawl can die between its last batch and letting go. Its own item says whether it still has any out. */
  async #isInUse(host: string, holder: Turn): Promise<boolean> {
    const state = (await readState(this.#table, holder.crawl))?.state;
    // One that was given up lets go of nothing, and may still list batches.
    if (state?.ending) return holder.renewedAt > state.ending.at && this.#isRecent(holder);
    return this.#isRecent(holder) || hasBatchOn(state?.inFlight ?? [], host);
  }

  #isOurs(turn: Turn | null): boolean {
    return turn?.crawl === this.#plan.id;
  }

  #isRecent(turn: Turn | null): boolean {
    return turn !== null && turn.renewedAt > this.#now - STEP_MS;
  }

  #renewed(turn: Turn | null): Turn {
    return { crawl: this.#plan.id, since: turn && this.#isOurs(turn) ? turn.since : this.#now, renewedAt: this.#now };
  }

  async #change(host: string, change: Partial<HostBudget>): Promise<void> {
    const loaded = await this.#load(host);
    Object.assign(loaded.budget, change);
    loaded.changed = true;
  }

  async #load(host: string): Promise<Loaded> {
    const known = this.#loaded.get(host);
    if (known) return known;
    const item = await this.#table.get(ITEMS.host(host));
    const stored = item && upgrade<HostBudget>('host', unpack(item.value));
    const ceiling = ceilingOf(this.#plan.config, host);
    const capacity =
      stored && stored.learnedAt > this.#now - FORGET_MS
        ? withinCeiling(stored.capacity, ceiling)
        : initialCapacity(ceiling);
    const budget = {
      rendererRate: INITIAL_RENDERER_RATE,
      learnedAt: this.#now,
      notBefore: 0,
      holder: null,
      waiter: null,
      ...stored,
      capacity,
    };
    const loaded = { budget, version: item?.version ?? null, changed: false };
    this.#loaded.set(host, loaded);
    return loaded;
  }

  async #write(host: string, loaded: Loaded): Promise<boolean> {
    const expected = loaded.version;
    loaded.version = randomUUID();
    return this.#table.put(
      { key: ITEMS.host(host), value: pack(versioned(loaded.budget)), version: loaded.version },
      expected,
    );
  }
}
