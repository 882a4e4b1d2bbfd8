// Replays a proposed robots.txt on a stored crawl.
import { routeOf } from '../audits/route.ts';
import type { RowNode, TracedNode } from '../audits/site.ts';
import { fileTypeOf } from '../googlebot/crawl-stats.ts';
import { type Agent, mediaAgentOf } from '../googlebot/crawlers.ts';
import type { Robots } from '../googlebot/robots/parse.ts';
import { type RobotsPolicy, robotsPolicy } from '../googlebot/robots/policy.ts';
import { originOf } from '../googlebot/url.ts';
import type { WhatIf } from '../model/comparison.ts';
import type { UrlHits } from '../model/log-summary.ts';
import { rulesOf } from '../model/robots-file.ts';
import { publishedBatches, type StoredCrawl } from '../store/stored-crawl.ts';
import { surveyBatches, traceCrawl } from './index/build.ts';
import type { CrawlWithGraph } from './index/indexed-crawl.ts';
import { EDGE, type Edge, isResource } from './index/link-graph.ts';
import { type IndexedNodes, nodesOf } from './index/nodes.ts';
import type { Workers } from './tasks.ts';
import { kindOf } from './verdict.ts';

type Allows = (url: string, agent: Agent) => boolean;

const WAYS_IN: readonly Edge[] = [EDGE.link, EDGE.redirect, EDGE.annotation];

function allowsOf(robots: Robots): Allows {
  const policies: Partial<Record<Agent, RobotsPolicy>> = {};
  return (url, agent) => {
    policies[agent] ??= robotsPolicy(robots, agent);
    return policies[agent](url).allowed;
  };
}

/** Which medium a URL looks like, where no response says. */
function mediumOf(url: string): 'image' | 'video' | null {
  const type = fileTypeOf(null, url);
  return type === 'Image' ? 'image' : type === 'Video' ? 'video' : null;
}

/** `hits` are Google's verified requests, from access logs. */
export async function whatIf(
  crawl: StoredCrawl,
  proposed: Robots,
  workers: Workers,
  hits?: readonly UrlHits[],
): Promise<WhatIf> {
  const { plan } = crawl;
  using indexed = await traceCrawl(crawl, surveyBatches(crawl, publishedBatches(crawl.manifest), workers));
  const { index, robotsFiles, origin } = indexed.crawl;
  const nodes = nodesOf(index);
  const current = new Map(robotsFiles.map((file) => [file.origin, allowsOf(rulesOf(file))]));
  const allowsNow: Allows = (url, agent) => current.get(originOf(url))?.(url, agent) ?? true;
  const allowsThen = allowsOf(proposed);

  const agentOf = (url: string): Agent => {
    const medium = mediumOf(url);
    return nodes.get(url)?.result?.agent ?? (medium ? mediaAgentOf(plan.config.agent, medium) : plan.config.agent);
  };
  const isAllowedNow = (url: string): boolean => allowsNow(url, agentOf(url));
  const isAllowedThen = (url: string): boolean =>
    current.has(originOf(url)) ? allowsThen(url, agentOf(url)) : isAllowedNow(url);
  const isNewlyBlocked = ({ url }: { url: string }): boolean => !isAllowedThen(url) && isAllowedNow(url);

  const blocked = new Uint8Array(index.count);
  for (const node of nodes.values()) blocked[node.id] = Number(isNewlyBlocked(node));
  const [reachedNow, reachedThen] = [
    reachable(indexed, nodes, new Uint8Array(index.count)),
    reachable(indexed, nodes, blocked),
  ];
  const urlsOf = (holds: (row: RowNode<TracedNode>) => unknown): string[] => [
    ...nodes
      .rows()
      .filter(holds)
      .map(({ url }) => url),
  ];
  const staysAllowed = (row: RowNode<TracedNode>): boolean => kindOf(row) === 'page' && isAllowedThen(row.url);
  const saved = hits?.filter(
    ({ url, googlebotStatus }) =>
      googlebotStatus !== null && url.startsWith('/') && isNewlyBlocked({ url: origin + url }),
  );
  return {
    newlyBlocked: urlsOf(({ id }) => blocked[id]),
    newlyAllowed: urlsOf(({ url }) => !isAllowedNow(url) && isAllowedThen(url)),
    unreachable: urlsOf((row) => reachedNow[row.id] && !reachedThen[row.id] && staysAllowed(row)),
    brokenRenders: urlsOf((row) => needsAny(row, indexed, nodes, blocked) && staysAllowed(row)),
    hitsSaved: saved?.reduce((sum, { hits }) => sum + hits, 0),
    savedUrls: saved?.map(({ url, hits }) => ({ url, hits })),
  };
}

/** `blocked`, like the result, has 1 or 0 for each id. */
function reachable({ crawl, graph }: CrawlWithGraph, nodes: IndexedNodes<TracedNode>, blocked: Uint8Array): Uint8Array {
  const isOpen = (node: TracedNode | undefined): boolean => !node || !blocked[node.id];
  const starts = nodes
    .values()
    .filter(({ source, sitemap }) => source === 'seed' || (sitemap !== null && isOpen(nodes.get(sitemap))));
  return graph.reach(
    crawl.index.count,
    starts.filter(isOpen).map(({ id }) => id),
    (to, edge) => WAYS_IN.includes(edge) && !blocked[to],
  );
}

/** Google's renderer loads no images, video or fonts, so it cannot miss them. */
function needsAny(
  page: TracedNode,
  { graph }: CrawlWithGraph,
  nodes: IndexedNodes<TracedNode>,
  blocked: Uint8Array,
): boolean {
  let needs = false;
  graph.forEachEdge(page.id, (to, edge) => {
    if (needs || !isResource(edge)) return;
    const { url, result } = nodes.at(to);
    if (result?.code === 'not-rendered' || result?.role === 'image' || result?.role === 'video' || mediumOf(url))
      return;
    const { hops, end } = routeOf(url, nodes);
    needs = [...hops, end].some((node) => node && blocked[node.id]);
  });
  return needs;
}
