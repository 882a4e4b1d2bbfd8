// Judges a crawl that is too large for one invocation. Each invocation finds a step that is due and that no other has
// claimed, does it, and prompts the next. Any message will do for any step, so their order and number do not matter.
import { workOf } from '../../shared/analysis/judge.ts';
import type { Steps } from '../../shared/analysis/steps.ts';
import type { Usage } from '../../shared/model/usage.ts';
import { claim, claimStatus, renewClaim } from '../../shared/pipeline/claim.ts';
import { reportingFailure } from '../../shared/pipeline/failure.ts';
import type { Messages } from '../../shared/pipeline/messages.ts';
import type { StageContext } from '../../shared/pipeline/ports.ts';
import type { Blobs } from '../../shared/store/blobs.ts';
import { DRAFTS_FOLDER, KEYS } from '../../shared/store/layout.ts';
import { readingAhead } from '../../shared/store/read-ahead.ts';
import { readUnvisited, type StoredCrawl } from '../../shared/store/stored-crawl.ts';
import { collectingGarbage } from './collecting-garbage.ts';
import { StoredSteps } from './stored-steps.ts';

/** Up to 100,000 pages. That leaves time for pages that take many times as long as most. */
export const BATCHES_PER_STEP = 200;
const URLS_PER_BATCH = 500;

/** The same for every invocation that judges this end of the crawl. One that is resumed ends again. */
export const judgingOf = ({ manifest }: StoredCrawl): string => `${manifest.endedAt}-${manifest.lastBatch}`;

export async function needsSteps(crawls: readonly StoredCrawl[], batchesPerStep: number): Promise<boolean> {
  let work = 0;
  for (const crawl of crawls) {
    work += workOf(crawl);
    for await (const { records } of readUnvisited(crawl)) {
      work += records.length / URLS_PER_BATCH;
      if (work > batchesPerStep) return true;
    }
  }
  return false;
}

interface Judging {
  readonly crawl: StoredCrawl;
  readonly previous: StoredCrawl | undefined;
  readonly batchesPerStep: number;
  /** All of the judging. `used` gives what the steps before the running one have used. */
  judge(crawl: StoredCrawl, steps: Steps, used: () => Usage): Promise<void>;
}

/** Returns whether the crawl has been judged. */
export async function takeNextStep(
  message: Messages['verify'],
  { crawl, previous, batchesPerStep, judge }: Judging,
  { queue, now, meter }: StageContext,
): Promise<boolean> {
  const [{ blobs }, judging] = [crawl, judgingOf(crawl)];
  const folder = `${DRAFTS_FOLDER}${judging}/`;
  // The steps that were done count only while their inputs stay the same, and the previous crawl may expire.
  const version = `${batchesPerStep}-${previous ? judgingOf(previous) : 'alone'}`;
  const steps = new StoredSteps(blobs, { scratch: `${folder}${version}/`, batchesPerStep, meter });
  const isOver = async (): Promise<boolean> => (await blobs.get(KEYS.stepsDone(judging))) !== undefined;
  const prompt = (): Promise<void> => queue.send('verify', [{ ...message, judging }]);

  async function end(): Promise<true> {
    // Without this, the missing drafts would look like a judging that has not begun.
    await blobs.put(KEYS.stepsDone(judging), '');
    await blobs.deleteFolder(folder);
    return true;
  }

  if (await isOver()) return end();
  const due = await steps
    .dueIn(() => judge({ ...crawl, blobs: readingAhead(blobs, folder) }, steps, () => steps.usage))
    .catch(async (error) => ((await isOver()) ? [] : Promise.reject(error)));
  if (due.length === 0) return end();

  for (const step of due) {
    const keyOf = (attempt: number): string => KEYS.stepClaim(judging, `${version}/${step.name}`, attempt);
    const key = await claimStep(blobs, keyOf, message.round, now());
    if (!key) continue;
    // Another invocation may have finished since this one looked.
    if (await step.isDone()) return prompt().then(() => false);
    if (await isOver()) return end();
    // discover begins a new round when this has expired, and so when every step's claim has.
    await renewClaim(blobs, KEYS.verdictClaim(message.round), now());
    // So that the stack's other workers join in.
    if (step !== due.at(-1)) await prompt();
    using _collecting = collectingGarbage();
    await reportingFailure({ blobs: () => blobs, queue }, { crawl: message.crawl, key }, () => step.run());
    await blobs.put(KEYS.verdictProgress(message.round), '');
    await prompt();
    return false;
  }
  return (await isOver()) && end();
}

/**
 * Returns the claim's key. A further attempt can be claimed only when the last has died or failed, so no two run at once.
 * Each round allows one more, and discover limits the rounds. Steps that fail would otherwise prompt each other for ever.
 */
async function claimStep(
  blobs: Blobs,
  keyOf: (attempt: number) => string,
  round: number,
  now: number,
): Promise<string | false> {
  for (let attempt = 1; attempt <= round; attempt++) {
    const status = await claimStatus(blobs, keyOf(attempt), 'verify', now);
    if (status !== 'expired') return status === 'free' && (await claim(blobs, keyOf(attempt), now)) && keyOf(attempt);
  }
  return false;
}
