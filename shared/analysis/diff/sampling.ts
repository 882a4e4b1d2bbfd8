import type { OutlinedRow } from './outline.ts';

/**
 * Whether a page may differ only because the later crawl left it out of its sample. A recrawl renders such a page, so
 * this takes crawls that were made apart, or of different hosts.
 * The reverse is compared as usual: what a first render shows may be new, and no gate may pass over it.
 */
export const differsBySampling = (before: OutlinedRow | undefined, after: OutlinedRow | undefined): boolean =>
  !!before?.renderChanges && !!after?.notSampled;
