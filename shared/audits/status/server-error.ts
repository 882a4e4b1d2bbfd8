import type { Audit } from '../audit.ts';

export const serverError: Audit<'url'> = {
  id: 'server-error',
  severity: 'error',
  title: 'A URL answers with a server error',
  rule: 'The URL still answers 5xx at its last attempt.',
  why: 'Google drops a URL that keeps answering 5xx, and crawls the whole host more slowly.',
  fix: 'Find the cause in the server’s error log. If the URL is gone for good, answer 404 or 410.',
  check: ({ result: { status } }) => status !== null && status >= 500 && `Answers ${status}`,
};
