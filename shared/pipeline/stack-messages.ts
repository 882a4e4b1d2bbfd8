// On a stack, EventBridge rules send to two of the queues as well, and verify keeps the trends.
import * as z from 'zod';
import { crawlIdSchema } from '../model/config.ts';
import { messageSchemas } from './messages.ts';
import type { Stage } from './topology.ts';

/** When the event was due, which is the same each time that it is delivered. */
const time = z.iso.datetime();

export const stackMessageSchemas = {
  ...messageSchemas,
  discover: messageSchemas.discover.or(z.object({ type: z.literal('schedule'), name: z.string(), time })),
  verify: z.union([
    messageSchemas.verify,
    z.object({ type: z.literal('logs'), time }),
    z.object({ type: z.literal('trends'), crawl: crawlIdSchema }),
  ]),
};

export type StackMessages = { [S in Stage]: z.infer<(typeof stackMessageSchemas)[S]> };
