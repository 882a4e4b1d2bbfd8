// Crawls that share no host, such as production and a preview, are compared by path.
import { originOf } from '../../googlebot/url.ts';
import type { Summary } from '../../model/results.ts';
import type { IndexedCrawl } from '../index/indexed-crawl.ts';

export type Hosts = Pick<Summary, 'origin' | 'scope'>;

/** Spells a URL of one crawl as the other would. */
export type Rebase = (url: string) => string;

export const hostsOf = ({ origin, manifest }: IndexedCrawl<unknown>): Hosts => ({ origin, scope: manifest.scope });

export function rebaser(from: Hosts, to: Hosts): Rebase {
  if (from.scope.some((host) => to.scope.includes(host))) return (url) => url;
  return (url) => (originOf(url) === from.origin ? to.origin + url.slice(from.origin.length) : url);
}
