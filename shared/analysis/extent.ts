// How far a crawl went, and where it departed from what Google would do, in sentences for the user.

import { isConclusiveStatus, routeOf } from '../audits/route.ts';
import type { Site, UrlNode } from '../audits/site.ts';
import { plural } from '../formats/wording.ts';
import { hostOf } from '../googlebot/url.ts';
import { dollars, maxCostOf } from '../model/cost-budget.ts';
import type { Counts } from '../model/counts.ts';
import { Counter } from '../model/counts.ts';
import { describeTrouble } from '../model/host-trouble.ts';
import type { Plan } from '../model/plan.ts';
import type { SkipCode } from '../model/records.ts';
import type { Summary } from '../model/results.ts';
import type { IndexedCrawl } from './index/indexed-crawl.ts';
import { type IndexedNodes, nodesOf } from './index/nodes.ts';

export type Extent = Pick<Summary, 'complete' | 'error' | 'unreadSitemaps' | 'limits' | 'troubledHosts'> &
  Pick<Site, 'sawAllLinks' | 'sawAllSitemaps'>;

export function extentOf({ plan, manifest, index, seeds }: IndexedCrawl): Extent {
  const nodes = nodesOf(index);
  const { codes, failedUnchecked, unreadSitemaps, hasListed, lackingFacts, notSampled } = countOutcomes(nodes);
  const { maxPages, maxDepth, maxTime } = plan.config;
  const causes: Partial<Record<SkipCode, string>> = {
    'max-pages': `The budget of ${plural(maxPages, 'page')}`,
    'max-depth': `The depth budget of ${plural(maxDepth ?? 0, 'click')}`,
    'max-time': `The time budget of ${maxTime}`,
    'max-cost': `The cost budget of ${dollars(maxCostOf(plan.config))} (raise it with resume --max-cost)`,
    'look-alike': 'The allowance for look-alike pages (lift it with --no-trap-cuts)',
    stopped: 'Stopping the crawl',
    'host-down': 'An outage',
    'host-walled': 'A refusal',
  };
  const countOf = (code: string): number => codes[code] ?? 0;
  const shortfalls = Object.entries(causes).flatMap(([code, cause]) => {
    const count = countOf(code);
    return count > 0 ? [`${cause} left ${plural(count, 'URL')} unvisited.`] : [];
  });
  if (manifest.error) shortfalls.unshift(`The crawl could not go on. ${manifest.error}`);
  const unrendered = countOf('awaits-render');
  if (unrendered > 0)
    shortfalls.push(`The crawl ended with ${plural(unrendered, 'page')} fetched, but not yet rendered or judged.`);
  if (failedUnchecked.count > 0)
    shortfalls.push(`A failure left ${plural(failedUnchecked.count, 'URL')} unvisited: ${failedUnchecked.reason}`);
  shortfalls.push(...manifest.troubledHosts.map(describeTrouble));
  if (manifest.overflowed) shortfalls.push('The crawl knew as many URLs as it can hold, and dropped further links.');

  const complete = shortfalls.length === 0 && manifest.failure === null;
  const traps = manifest.traps.map((section) => `Links under ${section} were cut as a crawler trap.`);
  const departures = (plan.mode === 'site' ? seeds : []).flatMap((url) => {
    const { finalUrl } = routeOf(url, nodes);
    return manifest.scope.includes(hostOf(finalUrl))
      ? []
      : `${url} redirects to another site. To see that one, crawl ${finalUrl}`;
  });
  const sawAllLinks = complete && plan.mode === 'site' && countOf('excluded') === 0;
  const sawAllSitemaps = unreadSitemaps === 0 && hasListed;
  return {
    complete,
    error: manifest.error,
    troubledHosts: manifest.troubledHosts,
    unreadSitemaps,
    limits: [
      ...shortfalls,
      ...traps,
      ...departures,
      ...(notSampled > 0 ? [describeSampling(notSampled, plan)] : []),
      ...(lackingFacts > 0 ? [describeLacking(lackingFacts)] : []),
    ],
    sawAllLinks,
    sawAllSitemaps,
  };
}

function describeSampling(pages: number, { config }: Plan): string {
  const ofRules = Object.keys(config.extract).length > 0 ? ', and extraction rules read only their HTML' : '';
  return `--render sample left ${plural(pages, 'page')} unrendered, since scripts changed nothing on others of the same template. The rendering audits did not check those${ofRules}.`;
}

const describeLacking = (pages: number): string =>
  `An older botsight stored this crawl, and warc/ lacks ${plural(pages, 'page')}. Newer checks, such as of rich results, fragments and link positions, were not made there.`;

interface OutcomeCounts {
  /** By the code of a skip or a failure. */
  readonly codes: Counts;
  /** With the first one's reason. */
  readonly failedUnchecked: { readonly count: number; readonly reason: string };
  readonly unreadSitemaps: number;
  readonly hasListed: boolean;
  readonly lackingFacts: number;
  readonly notSampled: number;
}

function countOutcomes(nodes: IndexedNodes<UrlNode>): OutcomeCounts {
  const [codes, failedUnchecked] = [new Counter(), { count: 0, reason: '' }];
  let [hasListed, lackingFacts, notSampled] = [false, 0, 0];
  for (const node of nodes.rows()) {
    const { brief: result } = node;
    if (result.code) codes.add(result.code);
    if (result.failedUnchecked && failedUnchecked.count++ === 0) failedUnchecked.reason = result.reason ?? '';
    if (result.lacksFacts) lackingFacts++;
    if (result.notSampled) notSampled++;
    hasListed ||= node.sitemap !== null;
  }
  let unreadSitemaps = 0;
  for (const { brief } of nodes.values())
    if (brief?.role === 'sitemap' && !isConclusiveStatus(brief.status)) unreadSitemaps++;
  return { codes: codes.result(), failedUnchecked, unreadSitemaps, hasListed, lackingFacts, notSampled };
}

const UNREAD_EXAMPLES = 10;

export function unreadPagesOf(nodes: IndexedNodes<UrlNode>): Site['unreadPages'] {
  const urls: string[] = [];
  let [linked, count] = [0, 0];
  for (const node of nodes.rows()) {
    if (node.depth === null || node.brief.role !== 'page') continue;
    linked++;
    if (node.brief.mayHideLinks && count++ < UNREAD_EXAMPLES) urls.push(node.url);
  }
  return { urls, count, share: count / (linked || 1) };
}

export function overridesOf({ config, robotsTxt, ownUserAgent }: Plan): string[] {
  const overrides = [
    robotsTxt !== undefined && 'A file of your own stood in for the site’s robots.txt.',
    ownUserAgent && 'A User-Agent of your own stood in for Google’s, so the site may have answered differently.',
    config.ignoreNoindex && 'noindex was disregarded.',
    ...config.mapHost.map((pair) => `URLs on ${pair.replace('=', ' were read as URLs on ')}.`),
    config.render === 'never' && 'No page was rendered, so whatever scripts add is missing.',
    !config.assets && 'Images, video, stylesheets and scripts were fetched only where a render needed them.',
    !config.thirdParty && 'No host outside the crawl’s scope was contacted.',
    config.include.length > 0 && `Only URLs that match ${config.include.join(' or ')} were crawled.`,
    config.exclude.length > 0 && `URLs that match ${config.exclude.join(' or ')} were left out.`,
  ];
  return overrides.filter((override) => typeof override === 'string');
}
