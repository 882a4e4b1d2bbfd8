import type { Audit } from '../audit.ts';

export const clientSideRedirect: Audit<'url'> = {
  id: 'client-side-redirect',
  severity: 'notice',
  title: 'A page redirects by refresh or script',
  rule: 'The page sends visitors to another URL with a meta refresh, a `Refresh` header or a script.',
  why: 'Google sees a script’s redirect only if the render succeeds, and takes a delayed refresh as temporary.',
  fix: 'Redirect on the server, with 301 or 308.',
  check: ({ result: { redirect } }) =>
    redirect && redirect.kind !== 'http' && `A ${redirect.kind} leads to ${redirect.url}`,
};
