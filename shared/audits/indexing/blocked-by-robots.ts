import type { Audit } from '../audit.ts';

export const blockedByRobots: Audit<'url'> = {
  id: 'blocked-by-robots',
  severity: 'notice',
  title: 'robots.txt blocks a page',
  rule: 'A robots.txt rule disallows a page that the crawl found. If you named that page yourself, it gets `seed-not-indexable` instead.',
  why: 'Google cannot read it, nor any noindex on it, but may still list the bare URL.',
  fix: 'If the page should be found, allow it. To keep it out of the results, allow it and add noindex.',
  // Where a seed ends, `seed-not-indexable` says it.
  check: ({ url, result }, { seedTargets }) =>
    result.outcome === 'blocked' && result.role === 'page' && !seedTargets.has(url) && result.reason,
};
