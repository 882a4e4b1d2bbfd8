// Small decisions on which several stages must agree.
import type { Pace } from '../googlebot/crawl-rate.ts';
import { type Agent, mediaAgentOf } from '../googlebot/crawlers.ts';
import { isServerError } from '../googlebot/status.ts';
import { isLoopback } from '../googlebot/url.ts';
import type { CrawlConfig } from './config.ts';
import type { FailureCode, Role, SkipCode, Skipped } from './records.ts';

export const MAX_ATTEMPTS = 3;

/** In one crawl, whatever its page budget. */
export const MAX_KNOWN_URLS = 5_000_000;

export const ACCEPT_PAGE = { accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8' };

/** A leg starts no new work after this long. */
export const LEG_MS = 30_000;

/** How many look-alike pages in one section may lead to further URLs before the crawl gives the section up. */
export const LOOK_ALIKE_ALLOWANCE = 5000;

const DEFAULT_RATE = 5;
const PASSING_FAILURES: readonly FailureCode[] = [
  'dns',
  'connect',
  'proxy',
  'timeout',
  'reset',
  'bad-response',
  'paused',
  'challenged',
];

export function ceilingOf(config: CrawlConfig, host: string): Pace {
  return { rate: config.rate ?? (isLoopback(host) ? 0 : DEFAULT_RATE), concurrency: config.concurrency };
}

export function agentFor(role: Role, { agent }: CrawlConfig): Agent {
  return role === 'image' || role === 'video' ? mediaAgentOf(agent, role) : agent;
}

/** The agent that sees a page as the other device does, for a comparison. */
export function agentOnDevice(device: 'smartphone' | 'desktop', { agent }: CrawlConfig): Agent {
  if (agent.startsWith('adsbot')) return device === 'desktop' ? 'adsbot' : 'adsbot-mobile';
  return device;
}

export function isWorthRetrying(result: number | FailureCode): boolean {
  return typeof result === 'number' ? isServerError(result) : PASSING_FAILURES.includes(result);
}

const SKIP_REASONS: Readonly<Record<SkipCode, string>> = {
  'max-pages': 'The page budget (--max-pages) was spent',
  'max-depth': 'Deeper than the depth budget (--max-depth)',
  'max-time': 'The time budget (--max-time) was spent',
  'max-cost': 'The cost budget (--max-cost) was spent',
  stopped: 'The crawl was stopped first',
  'awaits-render': 'Fetched, but the crawl ended before it was rendered',
  'host-down': 'Its host was down',
  'host-walled': 'Its host was refusing the crawl',
  excluded: 'Excluded by --include or --exclude',
  nofollow: 'Linked only with nofollow',
  trap: 'Crawler trap: it is linked only from pages that are copies, or whose paths repeat or dates run away',
  'look-alike': 'Linked only from look-alike pages, and their allowance was spent. --no-trap-cuts lifts it',
  'no-assets': 'Assets were not asked for (--no-assets)',
  'third-party': 'Outside the scope (--no-third-party)',
  'redirect-limit': 'More than 10 redirects away',
  'url-too-long': 'The URL is longer than 8,192 characters',
  feed: 'A feed that pages name, and that no link leads to',
  'not-rendered': 'Not needed for rendering',
};

export function skipped(code: SkipCode, reason = SKIP_REASONS[code]): Skipped {
  return { outcome: 'skipped', code, reason };
}
