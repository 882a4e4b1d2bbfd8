// Who names each sitemap. That decides whose URLs it may list.
import type { SitemapSources } from '../audits/audit.ts';
import { routeOf } from '../audits/route.ts';
import { sitemapsOf } from '../model/robots-file.ts';
import type { IndexedCrawl } from './index/indexed-crawl.ts';
import { nodesOf } from './index/nodes.ts';

export const UNNAMED: SitemapSources = { named: false, submittedFor: new Set(), inIndex: false };

/** By the end of each sitemap's redirects. */
export function sitemapSources({ plan, manifest, index, robotsFiles }: IndexedCrawl): Map<string, SitemapSources> {
  const [nodes, { childSitemaps }] = [nodesOf(index), index];
  const endOf = (url: string): string => routeOf(url, nodes).finalUrl;
  const submitters = new Map<string, Set<string>>();

  function submit(url: string, hosts: Iterable<string>): void {
    const end = endOf(url);
    submitters.set(end, new Set([...(submitters.get(end) ?? []), ...hosts]));
  }

  // The user's own stand for those that are submitted in Search Console. An index passes its rights on.
  for (const url of [...plan.config.sitemap, ...childSitemaps]) submit(url, manifest.scope);
  for (const file of robotsFiles) {
    const urls = sitemapsOf(file, plan.hostMap);
    for (const url of urls) submit(url, [new URL(file.origin).host]);
  }
  const named = new Set(submitters.keys());
  const children = new Set(childSitemaps.map(endOf));
  for (const { origin } of robotsFiles) submit(`${origin}/sitemap.xml`, [new URL(origin).host]);

  return new Map(
    submitters
      .entries()
      .map(([url, submittedFor]) => [url, { named: named.has(url), submittedFor, inIndex: children.has(url) }]),
  );
}
