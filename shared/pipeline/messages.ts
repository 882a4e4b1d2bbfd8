import * as z from 'zod';
import { crawlIdSchema } from '../model/config.ts';

const count = z.int().nonnegative();

/** Points at one leg of a batch's journey: 0 is the fetch, and each later one is a spell of rendering. */
const leg = z.object({ crawl: crawlIdSchema, batch: count, order: z.string().regex(/^[\w-]+$/), leg: count });

export const messageSchemas = {
  discover: z.discriminatedUnion('type', [
    /** Moves a crawl on, or begins it. `batch` has come back, or has sent all its requests and has `stillOpen` left to wait for. */
    z.object({
      type: z.literal('step'),
      crawl: crawlIdSchema,
      batch: count.optional(),
      stillOpen: count.optional(),
      /** The step leaves a note, by which its death can be told. */
      watched: z.boolean().optional(),
    }),
    /** Reopens a crawl that ended in `round`. With `workersGone`, nothing that was in flight will come back. */
    z.object({ type: z.literal('resume'), crawl: crawlIdSchema, round: count, workersGone: z.boolean() }),
    z.object({ type: z.literal('sweep') }),
  ]),
  fetch: leg,
  render: leg,
  verify: z.discriminatedUnion('type', [
    /** With `judging`, it asks for a further step of that judging of a large crawl. */
    z.object({ type: z.literal('crawl'), crawl: crawlIdSchema, round: count, judging: z.string().optional() }),
  ]),
};

export type Messages = { [S in keyof typeof messageSchemas]: z.infer<(typeof messageSchemas)[S]> };

export type LegMessage = z.infer<typeof leg>;
