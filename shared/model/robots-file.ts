import { LRUCache } from 'lru-cache';
import type { Agent } from '../googlebot/crawlers.ts';
import type { OtherAgent } from '../googlebot/other-crawlers.ts';
import { parseRobots, type Robots } from '../googlebot/robots/parse.ts';
import { blockedOthers, crawlPolicy } from '../googlebot/robots/policy.ts';
import { type HostMap, originOf, resolveUrl } from '../googlebot/url.ts';
import type { Blocked, Failed } from './records.ts';

/** One origin's robots.txt as the crawl found it. */
export type RobotsFile = { readonly origin: string; readonly fetchedAt: number } & (
  | {
      /** `absent` allows everything. `replaced` is the user's own file. */
      readonly state: 'found' | 'absent' | 'replaced';
      /** The bytes, in base64. */
      readonly body: string;
    }
  | { readonly state: 'unavailable'; readonly failure: Failed }
);

/** Why an agent may not request a URL, or null if it may. */
export type RobotsGate = (url: string, agent: Agent) => Blocked | Failed | null;

export function rulesOf(file: RobotsFile): Robots {
  return parseRobots(Buffer.from(file.state === 'unavailable' ? '' : file.body, 'base64'));
}

/** The sitemaps that it names, as the crawl spells them. */
export function sitemapsOf(file: RobotsFile, hostMap: HostMap | undefined): string[] {
  return rulesOf(file).sitemaps.flatMap((url) => resolveUrl(url, file.origin, hostMap) ?? []);
}

type Policies = { readonly rules: Robots } & Partial<Record<Agent, ReturnType<typeof crawlPolicy>>>;

/** Parsed rules take up to forty times the size of their file, so only those of the files last used are kept. */
const parsed = new LRUCache<{ readonly body: string } & RobotsFile, Policies>({
  maxSize: 4_000_000,
  sizeCalculation: (_, { body }) => Math.min(body.length + 1000, 1_000_000),
  memoMethod: (file) => ({ rules: rulesOf(file) }),
});

export function robotsGate(file: RobotsFile): RobotsGate {
  if (file.state === 'unavailable') return () => file.failure;
  return (url, agent) => {
    const policies = parsed.memo(file);
    policies[agent] ??= crawlPolicy(policies.rules, agent);
    const { allowed, line } = policies[agent](url);
    return allowed ? null : { outcome: 'blocked', line, reason: `Disallowed by line ${line} of robots.txt` };
  };
}

/** The other crawlers that may not request a URL, or null if its robots.txt was not read. */
export function otherCrawlersGate(files: readonly RobotsFile[]): (url: string) => readonly OtherAgent[] | null {
  const readable = new Map(files.filter(({ state }) => state !== 'unavailable').map((file) => [file.origin, file]));
  const gates = new Map<RobotsFile, ReturnType<typeof blockedOthers>>();
  return (url) => {
    const file = readable.get(originOf(url));
    if (!file) return null;
    const gate = gates.get(file) ?? blockedOthers(rulesOf(file));
    gates.set(file, gate);
    return gate(url);
  };
}
