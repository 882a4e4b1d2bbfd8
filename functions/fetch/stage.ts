// fetch: downloads one batch at the pace of its share, and extracts the facts.

import pMap from 'p-map';
import { isSuccess } from '../../shared/googlebot/status.ts';
import { originOf } from '../../shared/googlebot/url.ts';
import type { Entry, RenderTask } from '../../shared/model/batch.ts';
import { LEG_MS } from '../../shared/model/policy.ts';
import type { UrlRecord } from '../../shared/model/records.ts';
import { chooseSample } from '../../shared/model/sample.ts';
import type { LegMessage } from '../../shared/pipeline/messages.ts';
import { anyOf, type Leg, type LegContext, type LegWork, runLeg } from '../../shared/pipeline/worker/leg.ts';
import { downloadRobots } from '../../shared/pipeline/worker/robots-download.ts';
import { KEYS } from '../../shared/store/layout.ts';
import { writeJson } from '../../shared/store/packing.ts';
import { readRobotsFile } from '../../shared/store/stored-crawl.ts';
import { needsRender } from './describe.ts';
import { type Extractor, extractAndCopy } from './extraction.ts';
import { LegBudget } from './leg-budget.ts';
import { changedByEarlierRender, previousCrawl } from './previous.ts';
import { type BatchFetch, visit } from './visit.ts';

export interface FetchContext extends LegContext {
  /** Lets a host with cores to spare extract on another thread. */
  readonly extract?: Extractor;
  /** Hears of each page that will be rendered, so that Chromium can start before the batch is through. */
  readonly expectRender?: () => void;
  /** Hears of each record, long before its batch is back. */
  readonly onRecord?: (record: UrlRecord, awaitsRender: boolean) => void;
}

/** An entry's record, or the entry again if it goes back to the frontier. */
type Outcome = UrlRecord | Entry;

/** A batch is sized to fill a leg, so without some slack its last URLs would always be handed back. */
const SLACK = 1.2;
/** A request that has been open for this long no longer keeps its host's next batch waiting. */
const SLOW_MS = 1000;
const SLOW_CHECK_MS = 100;
/** For each request that may be open, so that the host is kept busy while bodies are parsed and stored. */
const VISITS_EACH = 4;
/** Other threads must also have enough to parse while this one stores a batch and follows its links. */
const VISITS_EACH_WITH_THREADS = 16;

export function fetchBatch(message: LegMessage, context: FetchContext): Promise<void> {
  return runLeg(message, context, async (leg) => {
    const [first] = leg.order.entries;
    if (first && first.role !== 'robots') return fetchEntries(leg, message, context);
    await (first ? storeRobots(leg, originOf(first.url)) : leg.client.probe());
    return { records: [], renders: [], returned: [], pending: [] };
  });
}

/** Stores an origin's robots.txt for discover and for every later leg. */
async function storeRobots(leg: Leg, origin: string): Promise<void> {
  const file = await downloadRobots(leg, origin);
  if (leg.signal.aborted) return;
  // Documented by Google: while a refresh fails, the last good copy stands.
  const earlier = file.state === 'unavailable' ? await readRobotsFile(leg.blobs, origin) : undefined;
  await writeJson(leg.blobs, KEYS.robots(origin), earlier && earlier.state !== 'unavailable' ? earlier : file);
}

async function fetchEntries(leg: Leg, message: LegMessage, context: FetchContext): Promise<LegWork> {
  const { plan, order, client } = leg;

  // Once halted, the leg lets open requests finish and hands back the rest, for discover to send at a better pace.
  const halt = new AbortController();
  const plannedMs = Math.max(LEG_MS, order.share?.rate ? (order.entries.length / order.share.rate) * 1000 : 0);
  const timer = setTimeout(() => halt.abort(), Math.min(plannedMs * SLACK, order.endsAt - leg.now()));
  const batch: BatchFetch = {
    leg,
    halted: anyOf(halt.signal, leg.signal),
    previous: previousCrawl(plan, context),
    extract: context.extract ?? extractAndCopy,
    answered() {
      if (client.isStrained) halt.abort();
    },
  };

  using budget = new LegBudget(order.share?.host ?? '');
  let unstarted = order.entries.length;
  async function visitEntry(entry: Entry): Promise<Outcome> {
    unstarted--;
    const outcome = await visit(batch, entry);
    if (!('outcome' in outcome)) return outcome;
    if (!budget.keep(outcome)) return entry;
    if (budget.isFull) halt.abort();

    const awaitsRender = needsRender(outcome, plan.config);
    if (entry.role === 'page') leg.cache.notePage(awaitsRender);
    context.onRecord?.(outcome, awaitsRender);
    if (awaitsRender) context.expectRender?.();
    return entry.supersedes ? { ...outcome, supersedes: true } : outcome;
  }

  const watch = releaseWhenSlow(leg, message, context, () => unstarted === 0 && !client.isStrained);

  const visitsEach = context.extract ? VISITS_EACH_WITH_THREADS : VISITS_EACH;
  const concurrency = visitsEach * (order.share ?? plan.config).concurrency;
  const inTurn = (entry: Entry): Promise<Outcome> => budget.inTurn(entry.role, () => visitEntry(entry));
  const visited = await pMap(order.entries, inTurn, { concurrency }).finally(() => {
    clearTimeout(timer);
    clearInterval(watch);
  });

  const outcomes = client.report.trouble ? keepingOnlySuccesses(leg, visited) : visited;
  const records = outcomes.filter((outcome): outcome is UrlRecord => 'outcome' in outcome);
  const returned = outcomes.filter((outcome): outcome is Entry => !('outcome' in outcome));
  const tasks = records.flatMap((record, index): RenderTask[] =>
    [false, true]
      .filter((other) => needsRender(other ? record.counterpart : record, plan.config))
      .map((counterpart) => ({ record: index, counterpart })),
  );
  const toRender =
    plan.config.render === 'sample'
      ? chooseSample(tasks, records, order.templates, await changedByEarlierRender(leg, context))
      : { pending: tasks };
  return { records, renders: [], returned, ...toRender };
}

/** Tells discover when the batch only waits for slow requests, so that the host's next batch need not wait too. */
function releaseWhenSlow(
  { plan, order, client }: Leg,
  { crawl, batch }: LegMessage,
  { queue }: FetchContext,
  isReady: () => boolean,
): NodeJS.Timeout | undefined {
  // A retry may need a probe, and a comparison a second request, so those keep their share to the end.
  if (plan.config.parity || order.entries.some(({ attempts }) => attempts)) return undefined;
  const timer = setInterval(() => {
    const stillOpen = isReady() ? client.releaseShare(SLOW_MS) : 0;
    if (stillOpen === 0) return;
    clearInterval(timer);
    // If the message is lost, the host only waits for the batch to end.
    queue.send('discover', [{ type: 'step', crawl, batch, stillOpen }]).catch(() => {});
  }, SLOW_CHECK_MS);
  return timer;
}

/** Until a host's trouble is noticed, it can pass for pages that are missing, have moved or are all alike. */
function keepingOnlySuccesses({ order, client }: Leg, outcomes: readonly Outcome[]): Outcome[] {
  return order.entries.map((entry, index) => {
    const outcome = outcomes[index] ?? entry;
    const isInDoubt = 'status' in outcome && (!isSuccess(outcome.status) || client.mayBePlaceholder(entry.url));
    return isInDoubt ? { ...entry, refresh: true } : outcome;
  });
}
