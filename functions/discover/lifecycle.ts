// A crawl's phases: crawling, judging and done, and back again when it is resumed.

import { durationMs } from '../../shared/model/config.ts';
import { claimStatus } from '../../shared/pipeline/claim.ts';
import { readFailure, reasonOfUntaken } from '../../shared/pipeline/failure.ts';
import { type CrawlState, hostOfQueue, isResumable } from '../../shared/pipeline/state.ts';
import type { Blobs } from '../../shared/store/blobs.ts';
import { DRAFTS_FOLDER, KEYS } from '../../shared/store/layout.ts';
import { readSeedOrigins } from '../../shared/store/stored-list.ts';
import type { Parts } from './parts.ts';
import { PRIORITY } from './queues.ts';

type State = Pick<CrawlState, 'phase' | 'ending' | 'round' | 'endsAt' | 'wakeAt' | 'progressAt' | 'digest'>;

const VERDICT_ATTEMPTS = 3;
/** Longer than other crawls' verdicts could keep one waiting. */
const UNTAKEN_AFTER_MS = 3_600_000;
/** The longest delay that a message is given. SQS allows 15 minutes. */
const MAX_DELAY_MS = 600_000;

/** Returns the delay of the message that must wake the crawl by `time`. Undefined if one is on its way: they would multiply. */
export function scheduleWake(state: State, time: number, now: number): number | undefined {
  const due = Math.min(time, state.endsAt, now + MAX_DELAY_MS);
  if (time === Infinity || (state.wakeAt >= now + 500 && state.wakeAt <= due)) return undefined;
  state.wakeAt = due;
  return due - now;
}

export function endCrawling(
  state: State,
  { frontier, origins, hostHealth, tally, now }: Parts<'frontier' | 'origins' | 'hostHealth' | 'tally' | 'now'>,
  cause: NonNullable<State['ending']>['cause'],
): void {
  for (const { queue } of frontier.chunks()) {
    const failure = queue.priority === PRIORITY.seed && origins.failureOf(queue.origin);
    if (failure) tally.noteSeedFailure(failure.reason);
  }
  // Trouble that has kept no URL from being crawled is none.
  hostHealth.forgetTrouble(new Set(frontier.chunks().map(({ queue }) => hostOfQueue(queue))));
  state.phase = 'judging';
  state.progressAt = now;
  state.ending = { at: now, cause, attempts: 1, judged: false };
  state.round++;
}

/** Returns whether verify needs a prompt. */
export async function checkVerdict(state: State, blobs: Blobs, now: number): Promise<boolean> {
  const { ending, round } = state;
  if (!ending) return false;
  ending.judged = (await blobs.get(KEYS.verdict(round))) !== undefined;
  const status = ending.judged ? 'held' : await claimStatus(blobs, KEYS.verdictClaim(round), 'verify', now);
  // A large crawl's next round keeps the steps that are done, so one that got further is no failed attempt.
  if (status === 'expired' && (await blobs.get(KEYS.verdictProgress(round)))) ending.attempts = 0;
  if (status === 'expired' && ending.attempts >= VERDICT_ATTEMPTS)
    ending.judgingError = (await readFailure(blobs, KEYS.verdictClaim(round), 'verify')).reason;
  if (status === 'free' && now > state.progressAt + UNTAKEN_AFTER_MS) ending.judgingError = reasonOfUntaken('verify');
  if (ending.judged || ending.judgingError) {
    if (!ending.judged) await blobs.deleteFolder(DRAFTS_FOLDER);
    state.phase = 'done';
    state.progressAt = now;
    state.digest = { dueAt: 0 };
    return false;
  }
  // A judging that is under way is no stall, however long a large crawl's takes.
  if (status !== 'free') state.progressAt = now;
  if (status === 'expired') {
    ending.attempts++;
    state.round++;
  }
  return status !== 'held';
}

export async function reopen(
  state: State & Readonly<Pick<CrawlState, 'origins' | 'hosts'>>,
  {
    plan,
    transaction,
    scope,
    origins,
    hostHealth,
    tally,
    workerFailures,
    now,
  }: Parts<'plan' | 'transaction' | 'scope' | 'origins' | 'hostHealth' | 'tally' | 'workerFailures' | 'now'>,
  workersGone: boolean,
): Promise<void> {
  state.wakeAt = 0;
  state.progressAt = now;
  state.endsAt = now + durationMs(plan.config.maxTime);
  if (scope.lacksTrust) scope.trust(await readSeedOrigins(transaction.blobs, plan), Object.keys(state.origins));
  const onlyVerdictLeft = state.phase === 'judging' && !isResumable({ ...state, phase: 'done' });
  if (onlyVerdictLeft) {
    if (workersGone) state.round++;
    if (state.ending) state.ending.attempts = 1;
  } else if (state.phase === 'done' || workersGone) {
    state.phase = 'crawling';
    state.ending = undefined;
    state.digest = undefined;
    workerFailures.forget();
    tally.forgetSeedFailure();
    origins.forgetFailed();
    hostHealth.forgetTrouble();
    await transaction.blobs.delete(KEYS.manifest);
  }
}
