import { COVERAGE } from '../../googlebot/coverage.ts';
import type { Audit } from '../audit.ts';

export const soft404: Audit<'url'> = {
  id: 'soft-404',
  severity: 'warning',
  title: 'A page answers 2xx, but is empty or says that it is missing',
  rule: 'Any of these: the page has at most 150 words, and its title, `<h1>` or opening heading is an error message such as “Page not found”, in one of twelve languages. It has at most 50 words, and opens with such a message or names a server error. It is the crash screen of Next.js or React Router. A script replaces its text with at most 30 words and no picture. It has no text, heading or media once every script has run. It answers 204.',
  why: 'Google does not index it, and goes on spending crawl budget on it.',
  fix: 'Answer 404 or 410 if the page is gone. Otherwise find out why its content does not load.',
  check: ({ node, result }) => node.coverage === COVERAGE.soft404 && result.soft404,
};
