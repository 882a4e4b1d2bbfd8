// What access logs say about Google: the value that `logs --json` prints. Times are ISO 8601, and days are UTC.
import { count, listed } from '../formats/wording.ts';
import type { Counts } from './counts.ts';
import type { VisitRow } from './imports.ts';

export type VerifyMethod = 'ranges' | 'dns' | 'both';

export interface UrlHits {
  /** Path and query, as the client sent them but for the case of escapes. */
  readonly url: string;
  /** Null if the log names none. */
  readonly host: string | null;
  /** By any of Google's crawlers. */
  readonly hits: number;
  /** How many of the hits were answered with a redirect, and how many with 4xx or 5xx. */
  readonly redirects: number;
  readonly errors: number;
  readonly bytes: number;
  /** This and the rest are Googlebot's own: 0 or null if only other Google agents, such as AdsBot, came. */
  readonly googlebotHits: number;
  readonly firstSeen: string | null;
  readonly lastSeen: string | null;
  /** The last status that it got. */
  readonly googlebotStatus: number | null;
}

interface DayStats {
  readonly day: string;
  readonly requests: number;
  readonly bytes: number;
  /** Null when the logs hold no response times. */
  readonly averageResponseMs: number | null;
}

/** An address whose claim to be a Google crawler was not borne out. */
export interface Claimant {
  readonly ip: string;
  readonly hits: number;
  /** The agents that it claimed to be. */
  readonly agents: readonly string[];
  readonly hostname: string | null;
}

/** A crawler that is not Google's. */
export interface CrawlerVisits {
  readonly name: string;
  /** Its `--agent` name. */
  readonly agent: string;
  /** Whether its owner publishes its addresses or their DNS names. */
  readonly canBeVerified: boolean;
  /** `verified` + `spoofed` + `observed`. */
  readonly claimed: number;
  readonly verified: number;
  readonly spoofed: number;
  /** Neither proved nor disproved. */
  readonly observed: number;
  /** This and `urls` leave out the spoofed requests. */
  readonly byStatus: Counts;
  /** Most hits first, each with the last status that it got. */
  readonly urls: readonly (Pick<UrlHits, 'url' | 'host' | 'hits'> & { readonly status: number })[];
}

/** Everything from `bytes` to `urls` covers verified requests only. */
export interface Visits {
  /** Lines whose User-Agent names a Google crawler: `verified` + `spoofed` + `unknown`. */
  readonly claimed: number;
  readonly verified: number;
  readonly spoofed: number;
  readonly unknown: number;
  readonly bytes: number;
  readonly averageResponseMs: number | null;
  /** By `--agent` name. Google's crawlers that botsight cannot be have names of the same kind. */
  readonly byAgent: Counts;
  readonly byStatus: Counts;
  /** Inferred from the URL's extension. */
  readonly byFileType: Counts;
  /** Inferred: a URL's first request in these logs is `discovery`, and each later one `refresh`. */
  readonly byPurpose: Counts;
  /** Empty when the log format names no host. */
  readonly byHost: Counts;
  readonly byDay: Counts;
  /** Each day of the logs in order, those without a verified request too. */
  readonly days: readonly DayStats[];
  /** Most hits first. */
  readonly urls: readonly UrlHits[];
  /** Most hits first. */
  readonly spoofers: readonly Claimant[];
  /** Addresses that only Google's crawlers use, under the name of another of them. Their requests count as `unknown`. */
  readonly mismatched: readonly Claimant[];
  /** Bing, AI crawlers and others, by what their User-Agent claims. */
  readonly otherCrawlers: Counts;
  /** The same crawlers, with what is verified of each. Most claims first. */
  readonly crawlers: readonly CrawlerVisits[];
}

export interface LogFileStats {
  readonly name: string;
  /** Null for a file that was skipped. */
  readonly format: string | null;
  readonly lines: number;
  readonly rejected: number;
}

export interface RejectedLine {
  readonly file: string;
  readonly line: number;
  /** Shortened, with its addresses masked. */
  readonly text: string;
}

export interface Period {
  readonly from: string;
  readonly to: string;
}

/** What was read, and how claims were checked. */
export interface LogReading {
  readonly files: readonly LogFileStats[];
  /** Data lines, not blank or header ones. */
  readonly lines: number;
  readonly rejected: number;
  readonly rejectedSamples: readonly RejectedLine[];
  /** The first and last request of any visitor. Null if there is none. */
  readonly period: Period | null;
  readonly method: VerifyMethod;
  /** The range files that were used, each with the time at which Google made it. */
  readonly rangeFiles: readonly { readonly name: string; readonly createdAt: string | null }[];
  /** Sentences: skipped or cut files, stale ranges, a proxy in front of the server. */
  readonly warnings: readonly string[];
}

export interface Disagreement {
  readonly url: string;
  readonly kind: 'blocked-yet-requested' | 'different-status';
  /** Null when robots.txt kept the crawl out. */
  readonly crawlStatus: number | null;
  readonly googlebotStatus: number;
  readonly hits: number;
}

/** The logs beside a crawl. URLs are path and query, after their host where there are several: see `urlLabel`. */
export interface CrawlJoin {
  /** Indexable HTML pages that Googlebot itself did not request. */
  readonly neverRequested: readonly string[];
  /** URLs that Googlebot requested and to which the crawl found no link, most hits first. */
  readonly notLinked: readonly string[];
  /** Verified requests, each under the first of these that applies. */
  readonly budget: Readonly<
    Record<'redirects' | 'errors' | 'parameters' | 'nonIndexable' | 'unknown' | 'useful', number>
  >;
  /** Over the URLs that both the crawl and Googlebot have an answer for. */
  readonly prediction: {
    readonly compared: number;
    readonly agreed: number;
    /** From 0 to 1. Null when nothing could be compared. */
    readonly agreementRate: number | null;
    /** Most hits first. */
    readonly disagreements: readonly Disagreement[];
  };
}

/** What the crawl says of a URL in the logs. */
export interface CrawlMatch {
  /** Where its requests count in `budget`, unless they got a redirect or an error. */
  readonly use: keyof CrawlJoin['budget'];
  /** Whether Googlebot got the answer that the crawl got. Null unless both have one. */
  readonly agrees: boolean | null;
}

/** The fields of `CrawlJoin` are there together, when a crawl was given. */
export interface LogSummary extends LogReading, Visits, Partial<CrawlJoin> {
  readonly formatVersion: number;
}

/** The commonest, as in `200 (1,204), 404 (17)`. */
export function statusesOf(byStatus: Counts): string {
  const commonestFirst = Object.entries(byStatus).sort(([, a], [, b]) => b - a);
  return listed(commonestFirst.map(([status, hits]) => `${status} (${count(hits)})`));
}

/** Requests in Google's name that were not verified, as `Visits` counts them. */
export interface UnverifiedRow {
  readonly url: string;
  readonly standing: 'spoofed' | 'unknown';
  readonly status: number;
  readonly hits: number;
}

/** The rows behind a summary's figures. URLs are named by `urlLabel`. */
export interface LogDetails {
  /** Google's verified requests, and those of other crawlers that are not spoofed. */
  readonly visits: readonly VisitRow[];
  /** False if there were too many, so that `visits` covers only the lines that were read first. */
  readonly isWhole: boolean;
  /** Most hits first. */
  readonly unverified: { readonly rows: readonly UnverifiedRow[]; readonly isWhole: boolean };
  /** When a crawl was given. */
  readonly matches?: ReadonlyMap<string, CrawlMatch>;
}

/** Gives a function that names a URL by its path, and by its host too if the logs have several. */
export function urlLabel({ byHost }: Pick<Visits, 'byHost'>): (hits: Pick<UrlHits, 'host' | 'url'>) => string {
  const hasSeveralHosts = Object.keys(byHost).length > 1;
  return ({ host, url }) => (hasSeveralHosts && host ? host + url : url);
}
