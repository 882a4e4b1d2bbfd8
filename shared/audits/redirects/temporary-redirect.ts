import type { Audit } from '../audit.ts';

export const temporaryRedirect: Audit<'url'> = {
  id: 'temporary-redirect',
  severity: 'notice',
  title: 'A redirect is temporary',
  rule: 'The URL redirects with 302, 303 or 307.',
  why: 'Google normally goes on showing the old URL of a temporary redirect.',
  fix: 'If the move is for good, answer 301 or 308.',
  check: ({ result: { redirect, status } }) =>
    redirect?.kind === 'http' && !redirect.permanent && `Answers ${status} and leads to ${redirect.url}`,
};
