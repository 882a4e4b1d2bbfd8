// A crawl during one step. Each part owns some fields of the crawl item, and nothing else changes them.

import type { Plan } from '../../shared/model/plan.ts';
import type { Table } from '../../shared/pipeline/ports.ts';
import type { CrawlState } from '../../shared/pipeline/state.ts';
import type { Blobs } from '../../shared/store/blobs.ts';
import { Admission } from './admit.ts';
import { Frontier } from './frontier.ts';
import { HostBudgets } from './host-budgets.ts';
import { HostHealth } from './host-health.ts';
import { InFlight } from './in-flight.ts';
import { Origins } from './origins.ts';
import { Scope } from './scope.ts';
import { Seen } from './seen.ts';
import { type Pricing, Tally } from './tally.ts';
import { Templates } from './templates.ts';
import { Transaction } from './transaction.ts';
import { Traps } from './traps.ts';
import { WorkerFailures } from './worker-failures.ts';

export interface Crawl {
  readonly plan: Plan;
  /** One time for the whole step. */
  readonly now: number;
  readonly transaction: Transaction;
  readonly scope: Scope;
  readonly seen: Seen;
  readonly frontier: Frontier;
  readonly traps: Traps;
  readonly templates: Templates;
  readonly admission: Admission;
  readonly origins: Origins;
  readonly hostBudgets: HostBudgets;
  readonly hostHealth: HostHealth;
  readonly inFlight: InFlight;
  readonly tally: Tally;
  readonly workerFailures: WorkerFailures;
}

/** The parts that a function works with. */
export type Parts<Name extends keyof Crawl> = Pick<Crawl, Name>;

interface Opening {
  readonly plan: Plan;
  readonly table: Table;
  readonly blobs: Blobs;
  readonly now: number;
  /** What this process held after an earlier step. */
  readonly cachedSeen?: Seen;
  readonly priceOf?: Pricing;
}

export async function openCrawl(
  state: CrawlState,
  { plan, table, blobs, now, cachedSeen, priceOf }: Opening,
): Promise<Crawl> {
  const transaction = new Transaction(table, blobs, plan.id);
  const scope = new Scope(state, plan);
  const seen = await Seen.load(transaction, state.seen, cachedSeen);
  const frontier = new Frontier(transaction, state.chunks);
  const traps = new Traps(state, { plan, seen, now });
  return {
    plan,
    now,
    transaction,
    scope,
    seen,
    frontier,
    traps,
    templates: new Templates(state, { blobs, seen }),
    admission: new Admission(state, { plan, scope, seen, frontier, traps }),
    origins: new Origins(state, blobs, now),
    hostBudgets: new HostBudgets(table, plan, now),
    hostHealth: new HostHealth(state, now),
    inFlight: new InFlight(state, { transaction, scope, now }),
    tally: new Tally(state, plan, priceOf),
    workerFailures: new WorkerFailures(state, plan, now),
  };
}
