// Takes in a batch that has come back, or queues again the URLs of one that never will.

import { isScriptOrStylesheet } from '../../shared/googlebot/crawl-stats.ts';
import { isSuccess } from '../../shared/googlebot/status.ts';
import { type Entry, type LegResult, recordsOf } from '../../shared/model/batch.ts';
import type { Failed, UrlRecord } from '../../shared/model/records.ts';
import { type Following, followRecord, followRobots } from './follow.ts';
import type { EndedBatch } from './in-flight.ts';
import type { Parts } from './parts.ts';
import { queueOf } from './queues.ts';
import type { Answered } from './templates.ts';

type Collecting = Following &
  Parts<'frontier' | 'origins' | 'hostBudgets' | 'hostHealth' | 'tally' | 'templates' | 'workerFailures' | 'now'>;

const DEATHS_BEFORE_HALVING = 2;
const DEATHS_OF_A_LONE_URL = 3;

export async function collect(parts: Collecting, ended: EndedBatch): Promise<void> {
  const { origins, hostBudgets, hostHealth, tally, now } = parts;
  const { batch, order } = ended;
  if (ended.outcome === 'abandoned') return requeueAbandoned(parts, ended);

  const { legs } = ended;
  parts.workerFailures.noteSuccess(legs);
  for (const leg of legs) {
    tally.countLeg(leg, now);
    if (order.share) await hostBudgets.learn(order.share.host, leg.host);
  }
  if (order.share) {
    hostHealth.learn(order.share.host, legs);
    await hostBudgets.learnFromRenders(order.share, legs);
  }
  if (batch.robots) {
    if (legs[0]?.host.trouble) return;
    const file = await origins.loadRobots(batch.queue.origin);
    if (file) followRobots(parts, file);
    return;
  }
  const answered = await collectRecords(parts, order.entries, legs);
  for (const entry of await parts.templates.learn(batch.batch, answered, legs))
    parts.frontier.add(queueOf(parts, entry, 'sent-before'), entry);
  if (legs[0]) origins.noteFailures(batch.queue.origin, legs[0]);
}

/** Goes by the order, not by the result, so that render cannot put URLs of its own into the frontier. */
async function collectRecords(
  parts: Collecting,
  entries: readonly Entry[],
  legs: readonly LegResult[],
): Promise<Answered[]> {
  const { frontier, tally } = parts;
  for (const record of legs.slice(1).flatMap((leg) => leg.records)) collectRenderResource(parts, record);

  const answered: Answered[] = [];
  const unanswered = new Map(entries.map((entry) => [entry.url, entry]));
  const unrendered = new Set(legs.slice(1).flatMap((leg) => leg.returned.map(({ url }) => url)));
  for (const record of recordsOf(legs)) {
    const entry = unanswered.get(record.url);
    if (entry?.role !== record.role || unrendered.has(record.url)) continue;
    unanswered.delete(record.url);
    answered.push({ entry, record });
    tally.countResponse(entry, record, legs[0]?.host.wall);
    if (record.outcome === 'fetched') followRecord(parts, entry, record);
    if (record.role === 'sitemap') await frontier.flush();
  }

  const returned = new Map(legs[0]?.returned.map((entry) => [entry.url, entry]));
  for (const sent of unanswered.values()) {
    const entry = returned.get(sent.url) ?? sent;
    frontier.add(queueOf(parts, entry, 'sent-before'), entry);
  }
  return answered;
}

/** A script or stylesheet that a render has downloaded and stored needs no visit from fetch. */
function collectRenderResource({ seen, tally }: Collecting, record: UrlRecord): void {
  if (record.outcome !== 'fetched' || !record.body || !isSuccess(record.status)) return;
  const { url, mimeType } = record;
  if (isScriptOrStylesheet(mimeType, url) && seen.assets.add(url))
    tally.countResponse({ url, role: 'resource' }, record);
}

function requeueAbandoned(parts: Collecting, ended: Extract<EndedBatch, { outcome: 'abandoned' }>): void {
  const { frontier, admission, tally, workerFailures } = parts;
  const { batch, failure } = ended;
  const { entries } = ended.order;
  const [first] = entries;
  const mayBePagesDoing = failure !== undefined && !failure.general && !batch.robots && first !== undefined;
  if (failure && ended.untaken) workerFailures.giveUp(failure);
  else if (failure && !mayBePagesDoing) workerFailures.noteGeneral(failure, batch.batch);
  if (batch.robots || !first) return;

  const deaths = (batch.queue.deaths ?? 0) + Number(mayBePagesDoing);
  const queue = queueOf(parts, first, 'sent-before');
  if (failure && entries.length === 1 && deaths >= DEATHS_OF_A_LONE_URL) {
    const reason = `Each try at this URL failed. ${failure.reason}`;
    const failed: Failed = { outcome: 'failed', code: 'worker-died', reason };
    tally.countResponse(first, failed);
    admission.reject(first, failed);
    workerFailures.noteLostUrl(failure);
  } else if (entries.length === 1 || deaths < DEATHS_BEFORE_HALVING) {
    frontier.addApart({ ...queue, deaths: deaths || undefined }, entries);
  } else {
    // Halving corners a page that kills its worker, and lets the others through.
    const middle = entries.length >> 1;
    for (const half of [entries.slice(0, middle), entries.slice(middle)])
      frontier.addApart({ ...queue, deaths: 1 }, half);
  }
}
