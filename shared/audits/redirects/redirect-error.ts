import { MAX_REDIRECT_HOPS } from '../../googlebot/limits.ts';
import { isRedirect } from '../../googlebot/status.ts';
import type { Audit } from '../audit.ts';
import { describeRoute } from '../route.ts';

export const redirectError: Audit<'url'> = {
  id: 'redirect-error',
  severity: 'error',
  title: 'A redirect leads nowhere',
  rule: `The URL starts a chain of more than ${MAX_REDIRECT_HOPS} redirects, redirects without a usable \`Location\`, or answers with a 3xx that Google does not follow, such as 300.`,
  why: 'Google gives up after ten hops, on a redirect without a usable Location header, and on a status such as 300.',
  fix: 'Redirect straight to the final page, with an http or https URL.',
  check({ route, result }) {
    if (route.error === 'too-many-hops') return `More than ${MAX_REDIRECT_HOPS} hops: ${describeRoute(route)}`;
    if (route.error !== 'no-target' || result.redirect) return null;
    const cause = isRedirect(result.status ?? 0) ? ' with no usable Location' : ', which Google does not follow';
    return `Answers ${result.status}${cause}`;
  },
};
