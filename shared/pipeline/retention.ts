import { DAY_MS } from '../formats/days.ts';
import { type CrawlConfig, durationMs } from '../model/config.ts';
import { MAX_KNOWN_URLS } from '../model/policy.ts';
import { KEYS } from '../store/layout.ts';
import { type Ports, readProgress } from './control.ts';

/** A stack's ports. It deletes a crawl's data after `retentionDays`. */
export interface ExpiringPorts extends Ports {
  readonly retentionDays: number;
}

const HOUR_MS = 3_600_000;
/** Several times slower than the benchmark, which allows for heavy pages and for steps that are tried again. */
const PAGES_JUDGED_IN_AN_HOUR = 250_000;

/** From the end of a run's time budget to its verdict. */
const judgingMs = (maxPages: number): number =>
  Math.ceil(Math.min(maxPages, MAX_KNOWN_URLS) / PAGES_JUDGED_IN_AN_HOUR) * HOUR_MS;

/**
 * Whether the crawl `id` stays whole until a run that begins `now` has been judged. S3 expires each object by its own
 * age, so an old crawl goes in parts, and could do so while the run reads it.
 */
export async function outlastsRun(
  { table, blobs, retentionDays }: ExpiringPorts,
  id: string,
  { maxTime, maxPages }: CrawlConfig,
  now: number,
): Promise<boolean> {
  const progress = await readProgress(table, id);
  const judgedBy = now + durationMs(maxTime) + judgingMs(maxPages);
  if (!progress || progress.startedAt + retentionDays * DAY_MS < judgedBy) return false;
  return (await blobs(id).get(KEYS.plan)) !== undefined;
}
