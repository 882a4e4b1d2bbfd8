import type { Audit } from '../audit.ts';
import { describeRoute, endsAt } from '../route.ts';

export const redirectMismatch: Audit<'url'> = {
  id: 'redirect-mismatch',
  severity: 'error',
  title: 'A listed URL does not end where the list expects',
  rule: 'With `--list`, a row gives the URL at which it should end, and after all its redirects it ends at another.',
  why: 'Visitors, and the old URL’s standing in Google, go to the wrong page or to none.',
  fix: 'Correct the redirect rule, or the list.',
  applies: ({ plan }) => plan.mode === 'list',
  check({ url, route, result }, { listRows }) {
    const missed = listRows.get(url)?.find(({ expected }) => expected !== null && !endsAt(route, expected));
    const wasFollowed = result.outcome !== 'skipped' && route.end?.result?.outcome !== 'skipped';
    return missed && wasFollowed && `Expected ${missed.expected}, got ${describeRoute(route)}`;
  },
};
