// How the cause of a failure gets from a worker, which cannot reach the table, to discover.
import * as z from 'zod';
import { UsageError, WorkError } from '../model/errors.ts';
import type { Blobs } from '../store/blobs.ts';
import { readJson, writeJson } from '../store/packing.ts';
import type { StageContext } from './ports.ts';
import type { Stage } from './topology.ts';

export interface Failure {
  readonly stage: Stage;
  /** A sentence on one line, which names the stage. */
  readonly reason: string;
  /** False if it may be a page's doing. True if the worker lacks something, such as a browser or a permission. */
  readonly general: boolean;
}

const MAX_CAUSE_LENGTH = 1500;

/** Render runs other people's code, so its notes are checked like any input. */
const failedClaimSchema = z.object({ cause: z.string(), general: z.boolean() });

const isExplained = (error: unknown): error is Error => error instanceof WorkError || error instanceof UsageError;

const causeOf = (error: unknown): string => (isExplained(error) ? error.message : String(error));

function reasonFor(stage: Stage, cause: string): string {
  const oneLine = cause.slice(0, MAX_CAUSE_LENGTH).replace(/[\p{C}\s]+/gu, ' ');
  return `The ${stage} stage failed: ${oneLine}`;
}

export const reasonOfError = (stage: Stage, error: unknown): string => reasonFor(stage, causeOf(error));

export const reasonOfDeath = (stage: Stage): string =>
  `The ${stage} worker died, most likely for want of memory or time. On a stack, that function's log says which.`;

export const reasonOfUntaken = (stage: Stage): string =>
  `No ${stage} worker took its message. Check that the function's trigger is enabled, that it is not throttled, and that its log shows no error at start-up.`;

/**
 * If `work` throws, the claim at `key` expires at once and holds the cause, and discover is prompted. The error is
 * thrown on, so that it is also logged and counted.
 */
export async function reportingFailure(
  { blobs, queue }: Pick<StageContext, 'blobs' | 'queue'>,
  { crawl, batch, key }: { crawl: string; batch?: number; key: string },
  work: () => Promise<void>,
): Promise<void> {
  try {
    await work();
  } catch (error) {
    const general = isExplained(error) || (error instanceof Error && ('$metadata' in error || 'syscall' in error));
    await writeJson(blobs(crawl), key, { at: 0, cause: causeOf(error), general })
      .then(() => queue.send('discover', [{ type: 'step', crawl, batch }]))
      // The claim then expires in its own time.
      .catch(() => {});
    throw error;
  }
}

/** Why the claim at `key` has expired. */
export async function readFailure(blobs: Blobs, key: string, stage: Stage): Promise<Failure> {
  const { data } = failedClaimSchema.safeParse(await readJson(blobs, key));
  return { stage, reason: data ? reasonFor(stage, data.cause) : reasonOfDeath(stage), general: data?.general ?? false };
}
