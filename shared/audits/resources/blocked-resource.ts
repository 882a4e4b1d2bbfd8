import type { Audit } from '../audit.ts';

export const blockedResource: Audit<'page'> = {
  id: 'blocked-resource',
  severity: 'warning',
  title: 'robots.txt blocks a script, stylesheet or data that a page needs',
  rule: 'The page loads a script, a stylesheet or data by `fetch` or XHR, and the robots.txt of that file’s host disallows it.',
  why: 'Google renders the page without it, and may see less than visitors do.',
  fix: 'Allow the resource in the robots.txt of its host.',
  sharedTarget: { noun: 'blocked resource', verb: 'loaded', isAsset: true },
  check: ({ loads }) =>
    loads
      .filter(({ blocked, affectsRendering }) => blocked && affectsRendering)
      .map(({ url }) => ({ evidence: `Loads ${url}, which robots.txt blocks`, target: url })),
};
