// Search Console's Crawl Stats, from verified requests in any order.

import type { LogEntry } from '../formats/access-log/format.ts';
import { DAY_MS, dayOf } from '../formats/days.ts';
import { fileTypeOf, OTHER_FILE_TYPE, UNKNOWN_FILE_TYPE } from '../googlebot/crawl-stats.ts';
import { type Claim, isGooglebot } from '../googlebot/identity/claims.ts';
import type { Counts } from '../model/counts.ts';
import { Counter } from '../model/counts.ts';
import type { Period, UrlHits, Visits } from '../model/log-summary.ts';
import { UrlTally } from './url-tally.ts';

/** One line with a wrong clock must not stretch the days over centuries. */
const MAX_EMPTY_DAYS_IN_A_ROW = 60;

interface Load {
  requests: number;
  bytes: number;
  timedRequests: number;
  responseMs: number;
}

const noLoad = (): Load => ({ requests: 0, bytes: 0, timedRequests: 0, responseMs: 0 });

function addLoad(load: Load, { bytes, responseMs }: LogEntry): void {
  load.requests++;
  load.bytes += bytes;
  if (responseMs === null) return;
  load.timedRequests++;
  load.responseMs += responseMs;
}

const averageMs = (load: Load): number | null =>
  load.timedRequests > 0 ? Math.round(load.responseMs / load.timedRequests) : null;

type HitStats = Omit<
  Visits,
  'claimed' | 'spoofed' | 'unknown' | 'spoofers' | 'mismatched' | 'otherCrawlers' | 'crawlers'
>;

export class VerifiedHits {
  readonly #total = noLoad();
  readonly #days = new Map<number, Load>();
  readonly #urls = new UrlTally();
  readonly #agents = new Counter();
  readonly #statuses = new Counter<number>();
  readonly #hosts = new Counter();

  get isFull(): boolean {
    return this.#urls.isFull;
  }

  add(claim: Claim, entry: LogEntry, host: string, url: string): void {
    const { at, status } = entry;
    const day = Math.floor(at / DAY_MS);
    if (!this.#days.has(day)) this.#days.set(day, noLoad());
    addLoad(this.#days.get(day) as Load, entry);
    addLoad(this.#total, entry);
    this.#agents.add(claim.name);
    this.#statuses.add(status);
    if (host) this.#hosts.add(host);
    if (url) this.#urls.add(host, url, entry, isGooglebot(claim));
  }

  stats(period: Period | null): HitStats {
    const { requests, bytes } = this.#total;
    const days = everyDay(this.#days.keys(), period).map((day) => {
      const load = this.#days.get(day) ?? noLoad();
      return {
        day: dayOf(day * DAY_MS),
        requests: load.requests,
        bytes: load.bytes,
        averageResponseMs: averageMs(load),
      };
    });
    const urls = this.#urls.result();
    return {
      verified: requests,
      bytes,
      averageResponseMs: averageMs(this.#total),
      byAgent: this.#agents.result(),
      byStatus: this.#statuses.result(),
      byFileType: fileTypesOf(urls, requests),
      byPurpose: { discovery: urls.length, refresh: requests - urls.length },
      byHost: this.#hosts.result(),
      byDay: Object.fromEntries(days.filter(({ requests }) => requests > 0).map((day) => [day.day, day.requests])),
      days,
      urls,
    };
  }
}

/** A day without a visit is news, so it has its place among the others. */
function everyDay(visited: Iterable<number>, period: Period | null): number[] {
  const ends = period ? [period.from, period.to].map((time) => Math.floor(Date.parse(time) / DAY_MS)) : [];
  const days = [...new Set([...visited, ...ends])].sort((a, b) => a - b);
  return days.flatMap((day, index) => {
    const length = Math.min((days[index + 1] ?? day + 1) - day, MAX_EMPTY_DAYS_IN_A_ROW + 1);
    return Array.from({ length }, (_, later) => day + later);
  });
}

function fileTypesOf(urls: readonly UrlHits[], requests: number): Counts {
  const types = new Counter();
  let [redirected, unknown] = [0, requests];
  for (const { url, hits, redirects, errors } of urls) {
    types.add(fileTypeOf(null, url), hits - redirects - errors);
    redirected += redirects;
    unknown -= hits - errors;
  }
  types.add(OTHER_FILE_TYPE, redirected);
  types.add(UNKNOWN_FILE_TYPE, unknown);
  return types.result();
}
