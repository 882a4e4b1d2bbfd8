import type { Audit } from '../audit.ts';

export const robotsTxtUnavailable: Audit<'robots'> = {
  id: 'robots-txt-unavailable',
  severity: 'error',
  title: 'robots.txt cannot be read',
  rule: 'The request for robots.txt ends in a 5xx, a 429 or a network error. A 404 is fine, and allows everything.',
  why: 'While it answers 5xx or 429, or not at all, Google crawls nothing on that host.',
  fix: 'Make /robots.txt answer 200, or 404 if there are no rules.',
  check: (file) => file.state === 'unavailable' && file.failure.reason,
};
