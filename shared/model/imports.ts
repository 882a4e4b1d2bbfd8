// What Search Console and the access logs say of a crawl's URLs: as it is stored, and as summary.json tells it.
import type { Traffic } from '../formats/search-console/performance.ts';
import { originOf, pathOf } from '../googlebot/url.ts';
import type { Plan } from './plan.ts';

export interface Days {
  /** As YYYY-MM-DD. */
  readonly from: string;
  readonly to: string;
}

export interface SearchRow extends Traffic {
  readonly url: string;
}

export interface SearchSource {
  readonly source: 'export' | 'api';
  /** Null for an export, which tells its period only in words. */
  readonly period: Days | null;
  /** Google cut the list at its limit, so that pages with few clicks are missing. */
  readonly isCut: boolean;
  /** The property, if the rows are known to be all of it. Only then has a URL without a row no impressions. */
  readonly wholeProperty: string | null;
}

export interface GoogleVerdict {
  readonly url: string;
  /** In English where the wording is known. Null for a table that came without its reason. */
  readonly google: string | null;
  /** As YYYY-MM-DD. */
  readonly lastCrawled: string | null;
  readonly googleCanonical: string | null;
  readonly source: 'export' | 'api';
}

export interface ComparedVerdict extends GoogleVerdict {
  readonly botsight: string | null;
  readonly agrees: boolean | null;
}

/** One crawler's requests for a URL that had one status on one day. */
export interface VisitRow {
  readonly url: string;
  readonly day: string;
  readonly agent: string;
  readonly status: number;
  readonly hits: number;
  /** False for what is only observed: the User-Agent says so, and nothing proves it true or false. */
  readonly verified: boolean;
  /** In milliseconds since 1970. */
  readonly lastAt: number;
}

export interface VisitsSource {
  readonly period: Days;
  /** Those on which the logs show the real Google. Only there has a URL without a row no hits. */
  readonly origins: readonly string[];
}

/** Each kind of import has a header, and rows. */
export interface Imports {
  readonly search: { readonly header: SearchSource; readonly row: SearchRow };
  readonly indexing: { readonly header: object; readonly row: GoogleVerdict };
  readonly visits: { readonly header: VisitsSource; readonly row: VisitRow };
}

type Totals = Readonly<Record<'urls' | 'clicks' | 'impressions', number>>;

export interface SearchSummary extends Omit<SearchSource, 'wholeProperty'>, Totals {
  /** The URLs with impressions that have no row in the crawl. The examples have the most clicks. */
  readonly notFound: Totals & { readonly examples: readonly SearchRow[] };
}

export interface IndexingSummary {
  readonly urls: number;
  readonly compared: number;
  readonly agreed: number;
  /** From 0 to 1. Null when nothing could be compared. */
  readonly agreementRate: number | null;
  /** Indexable, but Google has not crawled them yet or has chosen not to index them. They are not compared. */
  readonly leftOutByGoogle: number;
  /** Largest first. */
  readonly differences: readonly {
    readonly google: string;
    readonly botsight: string;
    readonly urls: number;
    readonly examples: readonly string[];
  }[];
}

export interface VisitsSummary extends Pick<VisitsSource, 'period'> {
  /** Most hits first. */
  readonly agents: readonly { readonly agent: string; readonly hits: number; readonly verified: number }[];
}

/** Each is there once its data has been imported. */
export interface ImportSummary {
  readonly search?: SearchSummary;
  readonly indexing?: IndexingSummary;
  readonly visits?: VisitsSummary;
}

/** The fields of a row in pages.jsonl. Each is there once its data has been imported, and null where that is silent. */
export interface ImportedFields {
  readonly clicks?: number | null;
  readonly impressions?: number | null;
  readonly position?: number | null;
  readonly googlebotHits?: number | null;
  readonly lastGooglebotVisit?: string | null;
}

/** What Google may call a crawled URL: a crawl of staging stands for the hosts that are mapped to it. */
export function liveUrlsOf(url: string, { hostMap = {} }: Pick<Plan, 'hostMap'>): string[] {
  const hosts = Object.keys(hostMap).filter((host) => hostMap[host] === originOf(url));
  return hosts.length > 0 ? hosts.map((host) => `https://${host}${pathOf(url)}`) : [url];
}

/** A property is a URL prefix, or `sc-domain:` and a domain with all its subdomains. */
export function isInProperty(property: string, url: string): boolean {
  const domain = /^sc-domain:(.*)/.exec(property)?.[1];
  return domain === undefined ? url.startsWith(property) : `.${new URL(url).hostname}`.endsWith(`.${domain}`);
}
