// Reads a property through the API. Quotas: https://developers.google.com/webmaster-tools/limits
import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import { DAY_MS, dayOf } from '../../../shared/formats/days.ts';
import { count } from '../../../shared/formats/wording.ts';
import { INDEXED, indexStatusOf } from '../../../shared/googlebot/index-status.ts';
import { resolveUrl } from '../../../shared/googlebot/url.ts';
import { UsageError } from '../../../shared/model/errors.ts';
import type { Days, SearchSource } from '../../../shared/model/imports.ts';
import { type GoogleVerdict, isInProperty, liveUrlsOf, type SearchRow } from '../../../shared/model/imports.ts';
import type { JudgedCrawl } from '../../../shared/store/stored-results.ts';
import type { ApiOptions } from './api-options.ts';
import { type ClientOptions, connect, explained, isQuotaError, type SearchConsole } from './google-client.ts';
import type { Imported } from './imported.ts';
import { inspectionSample } from './inspection-sample.ts';
import { addTraffic, checkSite, crawlUrlOf, sortedRows } from './search-rows.ts';

const DELAY_DAYS = 3;
/** Sixteen months. */
const MAX_DAYS = 486;
const PAGE_ROWS = 25_000;
/** Google gives at most this many rows for a day, so a list as long may lack some. */
const DAY_ROWS = 50_000;
const INSPECTIONS = { aDay: 2000, aMinute: 600, atOnce: 8 };

function checkRange(flag: string, value: number, least: number, most: number): void {
  if (!Number.isInteger(value) || value < least || value > most)
    throw new UsageError(`${flag} needs a whole number from ${least} to ${count(most)}.`);
}

function propertyOf(typed: string): string {
  const property = /^sc-domain:[^\s/]+$/i.test(typed) ? typed.toLowerCase() : resolveUrl(typed.replace(/\/?$/, '/'));
  if (property) return property;
  throw new UsageError(
    `--search-console needs a property such as sc-domain:example.com or https://example.com/, not "${typed}".`,
  );
}

function liveUrlOf(url: string, property: string, { plan }: JudgedCrawl): string | undefined {
  return liveUrlsOf(url, plan).find((live) => isInProperty(property, live));
}

async function readTraffic(
  api: SearchConsole,
  siteUrl: string,
  crawl: JudgedCrawl,
  days: number,
): Promise<Pick<SearchSource, 'isCut'> & { rows: Map<string, SearchRow>; period: Days }> {
  const dayBefore = (back: number): string => dayOf(Date.now() - back * DAY_MS);
  const period = { from: dayBefore(DELAY_DAYS + days - 1), to: dayBefore(DELAY_DAYS) };
  const query = { startDate: period.from, endDate: period.to, dimensions: ['page'], type: 'web', rowLimit: PAGE_ROWS };
  const rows = new Map<string, SearchRow>();
  for (let startRow = 0; ; ) {
    const { data } = await api.searchanalytics.query({ siteUrl, requestBody: { ...query, startRow } });
    if (!data.rows?.length) return { rows, period, isCut: startRow >= DAY_ROWS };
    startRow += data.rows.length;
    for (const { keys, clicks, impressions, position } of data.rows) {
      const url = crawlUrlOf(keys?.[0] ?? '', crawl);
      if (url)
        addTraffic(rows, url, { clicks: clicks ?? 0, impressions: impressions ?? 0, position: position ?? null });
    }
  }
}

async function inspectUrl(
  api: SearchConsole,
  siteUrl: string,
  url: string,
  crawl: JudgedCrawl,
): Promise<GoogleVerdict> {
  const requestBody = { siteUrl, inspectionUrl: liveUrlOf(url, siteUrl, crawl), languageCode: 'en-US' };
  const { data } = await api.urlInspection.index.inspect({ requestBody });
  const { verdict, coverageState, lastCrawlTime, googleCanonical } = data.inspectionResult?.indexStatusResult ?? {};
  const status = indexStatusOf(coverageState ?? '') ?? (verdict === 'PASS' ? INDEXED : coverageState);
  return {
    url,
    google: status || null,
    lastCrawled: lastCrawlTime?.slice(0, 10) ?? null,
    googleCanonical: googleCanonical ? crawlUrlOf(googleCanonical, crawl) : null,
    source: 'api',
  };
}

/** Stops at the first failure, and keeps the answers that it has: they have used up quota. */
async function inspectAll(
  urls: readonly string[],
  inspect: (url: string) => Promise<GoogleVerdict>,
): Promise<{ verdicts: GoogleVerdict[]; failure?: Error }> {
  const startedAt: number[] = [];
  let failure: Error | undefined;
  async function inspectInTurn(url: string, index: number): Promise<GoogleVerdict[]> {
    const waitMs = (startedAt[index - INSPECTIONS.aMinute] ?? -Infinity) + 60_000 - Date.now();
    if (waitMs > 0 && !failure) await sleep(waitMs);
    startedAt[index] = Date.now();
    try {
      return failure ? [] : [await inspect(url)];
    } catch (error) {
      failure ??= error as Error;
      return [];
    }
  }
  const verdicts = (await pMap(urls, inspectInTurn, { concurrency: INSPECTIONS.atOnce })).flat();
  return { verdicts, failure };
}

const wasInspected = (verdict?: GoogleVerdict): boolean => verdict?.source === 'api' && verdict.google !== null;

/** `known` are the verdicts of earlier imports. No quota is spent twice on a URL. */
export async function readSearchConsole(
  typedProperty: string,
  crawl: JudgedCrawl,
  known: ReadonlyMap<string, GoogleVerdict>,
  { days = 90, inspect = 200, ...client }: ApiOptions & ClientOptions,
): Promise<Imported> {
  checkRange('--days', days, 1, MAX_DAYS);
  checkRange('--inspect', inspect, 0, INSPECTIONS.aDay);
  const property = propertyOf(typedProperty);
  const { api, account } = await connect(client);
  const { rows, period, isCut } = await readTraffic(api, property, crawl, days).catch((error) => {
    throw explained(error, property, account);
  });
  if (rows.size > 0) checkSite(rows.keys(), crawl, property);

  const urls = await inspectionSample(
    crawl.rows(),
    inspect,
    (url) => !wasInspected(known.get(url)) && liveUrlOf(url, property, crawl) !== undefined,
    ({ url, inlinks }) => (rows.get(url)?.impressions ?? 0) + inlinks / (inlinks + 1),
  );
  const { verdicts, failure } = await inspectAll(urls, (url) => inspectUrl(api, property, url, crawl));
  const warnings = [
    rows.size === 0 &&
      `${property} has no impressions from ${period.from} to ${period.to}, so no clicks were imported.`,
    failure &&
      `Only ${count(verdicts.length)} of ${count(urls.length)} URLs were inspected: ${isQuotaError(failure) ? 'the quota is used up' : failure.message}. Import again later for the rest.`,
  ];
  const header = { source: 'api', period, isCut, wholeProperty: isCut ? null : property } as const;
  return {
    search: rows.size > 0 ? { header, rows: sortedRows(rows) } : undefined,
    verdicts,
    warnings: warnings.filter((warning) => typeof warning === 'string'),
  };
}
