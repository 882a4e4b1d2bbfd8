import type { Audit } from '../audit.ts';
import { isAccessDenied } from '../route.ts';

export const accessDenied: Audit<'url'> = {
  id: 'access-denied',
  severity: 'warning',
  title: 'The server turns the crawler away',
  rule: 'A URL answers 401, 403, 407 or 429. Scripts, stylesheets and data that a page loads are left out.',
  why: 'Google never logs in, and indexes nothing that answers 401, 403 or 429. A firewall may refuse botsight and still let the real Googlebot in.',
  fix: 'If the URL is meant to be public, check the firewall’s bot rules. Let botsight in with --header or --auth, or lower --rate.',
  // An API may well answer 401 to a visitor who is not logged in.
  check: ({ result: { status, role } }) => role !== 'resource' && isAccessDenied(status) && `Answers ${status}`,
};
