// What Google did, beside what a crawl says that it could do.

import { hostOf, pathOf } from '../googlebot/url.ts';
import {
  type CrawlJoin,
  type CrawlMatch,
  type Disagreement,
  type UrlHits,
  urlLabel,
  type Visits,
} from '../model/log-summary.ts';
import { readBatches, type StoredCrawl } from '../store/stored-crawl.ts';
import { readSummary } from '../store/stored-results.ts';
import { bareHostOf, matchHosts } from './hosts.ts';
import { type Known, type KnownUrls, keyOf, knownUrls, pageAt } from './known-urls.ts';

/** Google asks for these without a link. */
const CONVENTIONAL =
  /^\/(robots\.txt|favicon\.ico|(app-)?ads\.txt|\.well-known\/.*)$|sitemap[^?]*\.(xml|txt|gz)(\?|$)/i;

/** A crawl of format 1 has no rows for the feeds that its pages name. Finding them takes a pass over all of it. */
async function addFeeds(crawl: StoredCrawl, hosts: KnownUrls): Promise<void> {
  const feeds = new Set<string>();
  for await (const { records } of readBatches(crawl)) {
    for (const record of records) {
      if (record.outcome === 'fetched')
        for (const url of (record.render?.facts ?? record.raw)?.feeds ?? []) feeds.add(url);
    }
  }
  for (const url of feeds) {
    const [paths, key] = [hosts.get(bareHostOf(hostOf(url))), keyOf(pathOf(url))];
    const feed = { url, kind: 'asset', outcome: 'skipped', status: null, indexable: false, isHtml: false } as const;
    paths?.set(key, { ...(paths.get(key) ?? feed), linked: true });
  }
}

interface Joined {
  readonly join: CrawlJoin;
  readonly warnings: string[];
  /** By each URL's label. */
  matches(): Map<string, CrawlMatch>;
}

export async function joinCrawl(visits: Visits, crawl: StoredCrawl): Promise<Joined> {
  const known = await knownUrls(crawl);
  if (crawl.plan.firstFormat === 1) await addFeeds(crawl, known);
  const { crawledHostsOf, warnings } = matchHosts(visits, crawl);
  const label = urlLabel(visits);
  const requests = visits.urls.map((hits): Request => {
    const hosts = crawledHostsOf(hits.host);
    return { hits, label: label(hits), page: pageAt(known, hosts, hits.url), isOnSite: hosts.length > 0 };
  });
  const byGooglebot = requests.filter(({ hits }) => hits.googlebotHits > 0);
  const requested = new Set(byGooglebot.map(({ page }) => page?.url));

  // The log of one host says nothing of the crawl's others.
  const loggedHosts = new Set(visits.urls.length > 0 ? visits.urls.map(({ host }) => host) : [null]);
  const covered = new Set([...loggedHosts].flatMap(crawledHostsOf));
  const pages = [...covered]
    .flatMap((host) => [...(known.get(host)?.values() ?? [])])
    .filter((page) => page.indexable && page.isHtml);
  const hasSeveralHosts = new Set(pages.map(({ url }) => hostOf(url))).size > 1;
  const join = {
    neverRequested: pages
      .filter(({ url }) => !requested.has(url))
      .map(({ url }) => (hasSeveralHosts ? hostOf(url) : '') + pathOf(url))
      .sort(),
    notLinked: byGooglebot
      .filter(({ hits, page, isOnSite }) => isOnSite && !page?.linked && !CONVENTIONAL.test(hits.url))
      .map(({ label }) => label),
    budget: budgetOf(requests),
    prediction: predictionOf(byGooglebot),
  };
  const summary = await readSummary(crawl.blobs);
  const incomplete = summary?.complete ? [] : ['The crawl is incomplete, so URLs that it did not reach look unlinked.'];
  const matches = (): Map<string, CrawlMatch> =>
    new Map(requests.map((one) => [one.label, { use: useOf(one), agrees: agrees(one) }]));
  return { join, warnings: [...incomplete, ...warnings], matches };
}

interface Request {
  readonly hits: UrlHits;
  readonly label: string;
  readonly page: Known | undefined;
  /** False on a host that the crawl did not cover. */
  readonly isOnSite: boolean;
}

function budgetOf(requests: readonly Request[]): CrawlJoin['budget'] {
  const budget = { redirects: 0, errors: 0, parameters: 0, nonIndexable: 0, unknown: 0, useful: 0 };
  for (const request of requests) {
    const { hits, redirects, errors } = request.hits;
    budget.redirects += redirects;
    budget.errors += errors;
    budget[useOf(request)] += hits - redirects - errors;
  }
  return budget;
}

function useOf({ hits, page }: Request): keyof CrawlJoin['budget'] {
  // A version number on a stylesheet wastes nothing.
  if (page?.kind === 'asset' || CONVENTIONAL.test(hits.url)) return 'useful';
  if (hits.url.includes('?')) return 'parameters';
  if (page?.outcome !== 'fetched' && page?.outcome !== 'blocked') return 'unknown';
  return page.indexable ? 'useful' : 'nonIndexable';
}

/** Google sends validators and ranges, so to it these are what 200 is to the crawl. */
const comparable = (status: number): number => (status === 304 || status === 206 ? 200 : status);

function agrees({ hits: { googlebotStatus }, page }: Request): boolean | null {
  if (!page || googlebotStatus === null || (page.status === null && page.outcome !== 'blocked')) return null;
  return page.status !== null && comparable(page.status) === comparable(googlebotStatus);
}

function disagreementOf({ hits, label, page }: Request): Disagreement {
  const crawlStatus = page?.status ?? null;
  const kind = crawlStatus === null ? 'blocked-yet-requested' : 'different-status';
  return { url: label, kind, crawlStatus, googlebotStatus: hits.googlebotStatus ?? 0, hits: hits.googlebotHits };
}

function predictionOf(requests: readonly Request[]): CrawlJoin['prediction'] {
  const disagreements = requests.filter((request) => agrees(request) === false).map(disagreementOf);
  const agreed = requests.filter(agrees).length;
  const compared = agreed + disagreements.length;
  return { compared, agreed, agreementRate: compared > 0 ? agreed / compared : null, disagreements };
}
