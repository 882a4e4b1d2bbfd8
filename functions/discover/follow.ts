// What follows from a result: which URLs a response leads to.

import type { PageResource } from '../../shared/formats/html/facts.ts';
import type { Sitemap } from '../../shared/formats/sitemap/sitemap.ts';
import { type FileType, fileTypeOf } from '../../shared/googlebot/crawl-stats.ts';
import { isSuccess } from '../../shared/googlebot/status.ts';
import type { Entry } from '../../shared/model/batch.ts';
import type { Fetched, Role, UrlRecord } from '../../shared/model/records.ts';
import { type RobotsFile, sitemapsOf } from '../../shared/model/robots-file.ts';
import { type Signals, signalsOf } from '../../shared/model/signals.ts';
import type { Parts } from './parts.ts';

export type Following = Parts<'plan' | 'scope' | 'seen' | 'admission' | 'traps'>;

const ROLE_OF: Readonly<Record<PageResource['type'], Role>> = {
  stylesheet: 'resource',
  script: 'resource',
  image: 'image',
  video: 'video',
  frame: 'page',
};

/** A link straight to a picture or a film is for the image and video crawlers. */
const MEDIA_ROLES: Readonly<Partial<Record<FileType, Role>>> = { Image: 'image', Video: 'video' };

export function followRobots({ plan, seen, admission }: Following, file: RobotsFile): void {
  seen.urls.add(`${file.origin}/robots.txt`);
  if (file.state === 'unavailable' || plan.mode !== 'site') return;

  const named = sitemapsOf(file, plan.hostMap);
  for (const url of named) admission.admitSitemap({ url });
  if (named.length === 0) admission.admitSitemap({ url: `${file.origin}/sitemap.xml`, via: 'guess' });
}

export function followRecord(parts: Following, entry: Entry, record: UrlRecord & Fetched): void {
  const { plan } = parts;
  if (record.role === 'external') return;
  if (record.sitemap) followSitemap(parts, entry, record.sitemap);
  const signals = signalsOf(record.url, record, plan, record.agent);
  if (signals.redirect) followRedirect(parts, entry, signals.redirect.url);
  if (plan.mode !== 'site' || record.location || record.role === 'sitemap') return;
  if (record.role === 'page') followPage(parts, entry, record, signals);
  else followAsset(parts, entry, record);
}

/** An asset that turns out to be HTML may yet be crawled as a page. Any other is done with, however it is linked. */
function followAsset({ seen, admission }: Following, { url, depth, via }: Entry, { status, mimeType }: Fetched): void {
  if (!isSuccess(status) || fileTypeOf(mimeType, url) !== 'HTML') seen.urls.add(url);
  else if (via === 'link') admission.admit({ url, role: 'page', depth });
}

function followSitemap(
  { plan, seen, admission }: Following,
  { url: sitemapUrl, via }: Entry,
  { format, entries }: Sitemap,
): void {
  if (format !== 'unknown') seen.urls.add(sitemapUrl);
  if (format === 'index') {
    // An index may not list another index.
    if (via !== 'index') for (const { loc } of entries) admission.admitSitemap({ url: loc, via: 'index' });
    return;
  }
  const newestFirst = entries.toSorted(({ lastmod: a = '' }, { lastmod: b = '' }) => Number(a < b) - Number(a > b));
  for (const { loc, images = [], videos = [], hreflang = [] } of newestFirst) {
    for (const url of [loc, ...hreflang.map((alternate) => alternate.url)])
      admission.admit({ url, role: 'page', depth: 1 });
    if (!plan.config.assets) continue;
    for (const url of images) admission.admit({ url, role: 'image', depth: 1 });
    for (const url of videos) admission.admit({ url, role: 'video', depth: 1 });
  }
}

function followRedirect({ plan, scope, admission }: Following, from: Entry, url: string): void {
  const { role, depth, seed, suspect, via } = from;
  const hops = (from.hops ?? 0) + 1;
  if (seed) scope.followSeed(from.url, url);
  if (role === 'sitemap') admission.admitSitemap({ url, hops, via });
  else if (scope.has(url)) admission.admit({ url, role, depth, hops, seed, suspect, via });
  else if (plan.config.checkExternal) admission.admitExternal(url);
}

function followPage(
  { plan, scope, seen, admission, traps }: Following,
  entry: Entry,
  record: Fetched,
  signals: Signals,
): void {
  const { config } = plan;
  const { facts } = signals;
  const depth = entry.depth + 1;
  // On its second visit, a page would pass for a copy of itself.
  const likeness = facts && !entry.supersedes ? traps.observe(entry.url, facts) : 'new';
  const suspect = likeness === 'new' ? undefined : traps.sectionAfter(entry);
  const facets = traps.facetSections(signals.links);
  const newUrls: string[] = [];

  // Most links are known already, and these are the crawl's hottest lines.
  const known = seen.knownLinks(signals.links);
  for (const { url, nofollow } of signals.links.filter((_, index) => !known[index])) {
    if (seen.urls.has(url)) continue;
    const media = MEDIA_ROLES[fileTypeOf(null, url)];
    const found: Entry = media
      ? { url, role: media, depth, via: 'link' }
      : { url, role: 'page', depth, suspect: facets.get(url) ?? suspect };
    if (admission.admit(found, nofollow || signals.nofollow ? 'nofollow' : undefined)) newUrls.push(url);
    if (config.checkExternal && !scope.has(url)) admission.admitExternal(url);
  }
  if (facts && entry.suspect) traps.count(entry.suspect, likeness, newUrls);
  for (const url of [
    ...signals.declaredCanonicals,
    ...signals.hreflang.map((alternate) => alternate.url),
    facts?.mobileAlternate,
  ]) {
    if (url) admission.admit({ url, role: 'page', depth, suspect });
  }
  // Google reads feeds, so they must be known. A blog has one for each post, and they hold nothing to audit.
  for (const url of facts?.feeds ?? []) admission.admit({ url, role: 'resource', depth }, 'feed');
  for (const { url, type } of [...(record.raw?.resources ?? []), ...(record.render?.facts?.resources ?? [])]) {
    if (type === 'frame') admission.admit({ url, role: 'page', depth, suspect });
    else if (config.assets) admission.admit({ url, role: ROLE_OF[type], depth });
  }
}
