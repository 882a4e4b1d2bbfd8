// Waiting for a crawl on a stack to end, and ending one.
import { setTimeout as sleep } from 'node:timers/promises';
import { WorkError } from '../../shared/model/errors.ts';
import { forceStop, type Progress, progressOf, stopCrawl } from '../../shared/pipeline/control.ts';
import { reasonOfUntaken } from '../../shared/pipeline/failure.ts';
import { readState } from '../../shared/pipeline/state.ts';
import { readStepFailures } from '../../shared/pipeline/step-failures.ts';
import { KEYS } from '../../shared/store/layout.ts';
import type { Watch } from '../app/backend.ts';
import { reasonOfDelay } from './delay.ts';
import type { Stack } from './download.ts';

const POLL_MS = 500;
/** A running crawl is prompted every minute, so by now nothing can be taking the messages. */
const START_WITHIN_MS = 180_000;
/** A first step that has not succeeded by now is not waited for by a stop. */
const BEGINS_WITHIN_MS = 30_000;
/** Longer than a batch takes as a rule. discover itself waits far longer before it gives a crawl up. */
const DELAYED_AFTER_MS = 150_000;

/** Waits until the crawl is done. A resumed one looks done until discover reopens it, which ends `endedInRound`. */
export async function follow(
  stack: Stack,
  id: string,
  { signal, onProgress }: Watch,
  endedInRound?: number,
): Promise<Progress> {
  const startBy = Date.now() + START_WITHIN_MS;
  let [progressAt, quietSince] = [0, 0];
  for (let stopped = false; ; await sleep(POLL_MS)) {
    const state = (await readState(stack.table, id))?.state;
    if (!state) throw new WorkError(`The crawl ${id} has gone from the stack's table.`);
    const progress = progressOf(state);
    const awaitsReopening = state.phase === 'done' && state.round === endedInRound;
    if (state.phase === 'done' && !awaitsReopening) return withReport(stack, progress);
    if (awaitsReopening || !progress.begun) {
      // discover ends a new crawl whose first step keeps failing. One that it cannot reopen stays as it is.
      const { failures, version } = await readStepFailures(stack.table, id);
      if (awaitsReopening && failures.reason) throw new WorkError(failures.reason);
      if (Date.now() > startBy && (awaitsReopening || version === null)) {
        await forceStop(stack.table, id, reasonOfUntaken('discover'));
        throw new WorkError(`The stack has not begun the crawl ${id}. ${reasonOfUntaken('discover')}`);
      }
    } else {
      // By this machine's clock, which may differ from the stack's.
      if (progress.progressAt !== progressAt) [progressAt, quietSince] = [progress.progressAt, Date.now()];
      const isDelayed = Date.now() > quietSince + DELAYED_AFTER_MS;
      if (isDelayed) quietSince = Date.now();
      onProgress?.(isDelayed ? { ...progress, delay: await reasonOfDelay(stack, state) } : progress);
    }
    if (signal?.aborted && !stopped) {
      await stopOnStack(stack, progress);
      stopped = true;
    }
  }
}

/** Throws the cause, if the crawl ended with nothing that could be judged. */
export async function withReport({ name, blobs }: Stack, progress: Progress): Promise<Progress> {
  const { id, begun, error, fetched, queued } = progress;
  if (!error || (await blobs(id).get(KEYS.manifest))) return progress;
  const counts = begun ? `${fetched} URLs fetched, ${queued} left` : 'no request was sent';
  throw new WorkError(
    `The crawl ended without a report (${counts}). ${error}\nTo continue: botsight resume ${id} --stack ${name}`,
  );
}

export async function stopOnStack({ table, queue }: Stack, crawl: Progress, force = false): Promise<void> {
  const { id, begun, startedAt } = crawl;
  await stopCrawl(table, id);
  if (force) await forceStop(table, id, 'It was stopped by force.');
  else if (!begun && Date.now() > startedAt + BEGINS_WITHIN_MS) {
    const { reason = '' } = (await readStepFailures(table, id)).failures;
    await forceStop(table, id, `It was stopped before it had begun. ${reason}`.trim());
  }
  // A crawl that is waiting for its host would not see the flag until the next sweep.
  await queue.send('discover', [{ type: 'step', crawl: id, watched: true }]);
}
