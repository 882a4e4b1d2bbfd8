// Which of a crawl's hosts each host in the logs stands for.
import { remembering } from '../formats/access-log/strings.ts';
import { listed } from '../formats/wording.ts';
import type { Visits } from '../model/log-summary.ts';
import type { StoredCrawl } from '../store/stored-crawl.ts';

/** In lower case and without a port. */
export const bareHostOf = remembering((host) => host.toLowerCase().replace(/\.?(:\d+)?$/, ''));

interface HostMatch {
  /** None for a host that was not crawled, and all for a request whose host the log does not name. */
  readonly crawledHostsOf: (loggedHost: string | null) => readonly string[];
  readonly warnings: string[];
}

export function matchHosts({ byHost }: Pick<Visits, 'byHost'>, { plan, manifest }: StoredCrawl): HostMatch {
  const crawled = [...new Set(manifest.scope.map(bareHostOf))];
  const logged = Object.keys(byHost);
  const pairs = new Map(crawled.map((host) => [host, [host]]));
  for (const [production, staging] of Object.entries(plan.hostMap ?? {}))
    pairs.set(bareHostOf(production), [bareHostOf(new URL(staging).host)]);

  // The crawl is then of a copy of the site, or the log has a CDN's name for it.
  const [busiest] = logged;
  const isGuessed = busiest !== undefined && !logged.some((host) => pairs.has(host));
  if (isGuessed) pairs.set(busiest, crawled);

  const others = logged.filter((host) => !pairs.has(host));
  const guess = isGuessed ? ` The crawl is compared with ${busiest}. To choose another, use --host.` : '';
  return {
    crawledHostsOf: (host) => (host === null ? crawled : (pairs.get(host) ?? [])),
    warnings: others.length > 0 ? [`Requests for ${listed(others)} are unknown to the crawl.${guess}`] : [],
  };
}
