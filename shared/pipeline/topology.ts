// The shape of the pipeline. The CDK stack and the local runtime both read it.
import { CACHE_FOLDERS, DRAFTS_FOLDER, FILES } from '../store/layout.ts';

export const STAGES = ['discover', 'fetch', 'render', 'verify'] as const;

export type Stage = (typeof STAGES)[number];

export interface StageShape {
  /** A worker that has held a claim for longer than this is dead. */
  readonly timeoutSeconds: number;
  readonly memoryMb: number;
  /** Messages worked on at once. The sum fits the smallest Lambda quota that new accounts get. */
  readonly workers: number;
  /** Deliveries of one message before it is set aside as a dead letter. */
  readonly maxReceives: number;
  readonly sendsTo: readonly Stage[];
  /** For its function's environment. */
  readonly variables?: Readonly<Record<string, string>>;
}

/** glibc would keep large blocks that are freed, such as bodies and the pieces of an index, where larger ones cannot use them. */
const RETURN_LARGE_BLOCKS = { MALLOC_MMAP_THRESHOLD_: '500000' };

export const TOPOLOGY: Readonly<Record<Stage, StageShape>> = {
  discover: { timeoutSeconds: 120, memoryMb: 1024, workers: 2, maxReceives: 5, sendsTo: STAGES },
  fetch: {
    timeoutSeconds: 240,
    // Its waiting is most of a crawl's cost, so it has no more than the largest inputs need, and a quarter to spare.
    memoryMb: 960,
    workers: 3,
    maxReceives: 5,
    sendsTo: ['render', 'discover'],
    variables: RETURN_LARGE_BLOCKS,
  },
  render: { timeoutSeconds: 420, memoryMb: 2048, workers: 3, maxReceives: 5, sendsTo: ['render', 'discover'] },
  verify: {
    timeoutSeconds: 900,
    memoryMb: 3008,
    workers: 2,
    maxReceives: 5,
    sendsTo: ['verify', 'discover'],
    variables: RETURN_LARGE_BLOCKS,
  },
};

/** How often something outside the pipeline prompts discover to look for overdue work. */
export const SWEEP_SECONDS = 60;

/** The key prefixes that each stage may change. A stack's roles allow no others. */
export const STAGE_RIGHTS: Readonly<Record<Stage, Record<'write' | 'delete', readonly string[]>>> = {
  discover: { write: ['data/'], delete: ['data/'] },
  fetch: { write: ['data/', 'warc/'], delete: [] },
  render: { write: ['data/render/', CACHE_FOLDERS.render, 'warc/render-'], delete: [] },
  // It removes the workers' cache, its own drafts, and what an earlier judging wrote and this one does not.
  verify: { write: [''], delete: [CACHE_FOLDERS.common, DRAFTS_FOLDER, 'tables/', FILES.linksCsv] },
};
