import type { Audit } from '../audit.ts';
import { describeRoute } from '../route.ts';

export const redirectChain: Audit<'url'> = {
  id: 'redirect-chain',
  severity: 'warning',
  title: 'A redirect takes several hops',
  rule: 'The URL takes from two to ten redirects to reach its final URL.',
  why: 'Each hop costs a request of the crawl budget, and makes visitors wait.',
  fix: 'Redirect straight to the final URL.',
  check: ({ route }) =>
    !route.error && route.hops.length > 1 && { evidence: describeRoute(route), target: route.finalUrl },
};
