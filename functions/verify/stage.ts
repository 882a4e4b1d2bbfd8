// verify: judges a crawl that has ended.

import { judgeInSteps } from '../../shared/analysis/judge.ts';
import { inOneGo, type Steps } from '../../shared/analysis/steps.ts';
import type { Workers } from '../../shared/analysis/tasks.ts';
import type { Summary } from '../../shared/model/results.ts';
import type { Usage } from '../../shared/model/usage.ts';
import { addUsage } from '../../shared/model/usage.ts';
import { claim } from '../../shared/pipeline/claim.ts';
import { reportingFailure } from '../../shared/pipeline/failure.ts';
import type { Messages } from '../../shared/pipeline/messages.ts';
import type { StageContext } from '../../shared/pipeline/ports.ts';
import type { Blobs } from '../../shared/store/blobs.ts';
import { CACHE_FOLDERS, KEYS } from '../../shared/store/layout.ts';
import { writeJson } from '../../shared/store/packing.ts';
import { openStoredCrawl, type StoredCrawl } from '../../shared/store/stored-crawl.ts';
import { holdingDrafts } from './held-drafts.ts';
import { judgingOf, needsSteps, takeNextStep } from './in-steps.ts';

export interface VerifyContext extends StageContext {
  readonly workers?: Workers;
  readonly priceOf?: (usage: Usage) => Summary['cost'];
  /** Where an invocation's time and memory are limited: a crawl with more batches is judged in several. */
  readonly batchesPerStep?: number;
  /** Runs once the verdict is safe, and before the crawl counts as done. */
  readonly onJudged?: (crawl: string) => Promise<void>;
}

export function verify(message: Messages['verify'], context: VerifyContext): Promise<void> {
  const { crawl, round } = message;
  return reportingFailure(context, { crawl, key: KEYS.verdictClaim(round) }, () => work(message, context));
}

async function work(message: Messages['verify'], context: VerifyContext): Promise<void> {
  const { crawl: id, round, judging } = message;
  const blobs = context.blobs(id);
  // Messages for further steps can be left over at the end.
  const isDue = judging ? !(await blobs.get(KEYS.verdict(round))) : await begin(blobs, round, context.now());
  if (isDue) {
    if (!(await judge(message, context))) return;
    await writeJson(blobs, KEYS.verdict(round), { at: context.now() });
    await context.onJudged?.(id);
  }
  await context.queue.send('discover', [{ type: 'step', crawl: id }]);
}

async function begin(blobs: Blobs, round: number, now: number): Promise<boolean> {
  if (!(await claim(blobs, KEYS.verdictClaim(round), now))) return false;
  // Only workers read it, and none is left. A crawl that is resumed asks again for what it needs.
  await blobs.deleteFolder(CACHE_FOLDERS.common);
  return true;
}

/** Returns whether the crawl has its results, which a large one gets only after further messages. */
async function judge(message: Messages['verify'], context: VerifyContext): Promise<boolean> {
  const { blobs, meter, priceOf, workers, batchesPerStep } = context;
  const openIfEnded = async (id: string | undefined): Promise<StoredCrawl | undefined> =>
    id !== undefined && (await blobs(id).get(KEYS.manifest)) ? openStoredCrawl(blobs(id), id) : undefined;
  const isFirst = message.judging === undefined;
  const crawl = await (isFirst ? openStoredCrawl(blobs(message.crawl), message.crawl) : openIfEnded(message.crawl));
  // The message is late, and the crawl has been resumed since.
  if (!crawl || (!isFirst && message.judging !== judgingOf(crawl))) return false;
  const previous = await openIfEnded(crawl.plan.previous);

  async function judgeWith(stored: StoredCrawl, steps: Steps, used = (): Usage => ({})): Promise<void> {
    const cost = (): Summary['cost'] => priceOf?.(addUsage(addUsage(stored.manifest.usage, used()), meter?.()));
    await judgeInSteps(stored, steps, { previous, workers, cost });
  }

  if (batchesPerStep && (!isFirst || (await needsSteps(previous ? [crawl, previous] : [crawl], batchesPerStep))))
    return takeNextStep(message, { crawl, previous, batchesPerStep, judge: judgeWith }, context);
  // Other threads would not see what this one holds.
  const usesThreads = [crawl, previous].some((each) => each && workers?.usesThreadsFor(each));
  const whole = usesThreads ? crawl : { ...crawl, blobs: holdingDrafts(crawl.blobs) };
  await using steps = inOneGo(whole.blobs);
  await judgeWith(whole, steps);
  return true;
}
