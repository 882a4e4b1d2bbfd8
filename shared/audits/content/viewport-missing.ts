import type { Audit } from '../audit.ts';
import { hasIndexableContent } from '../site.ts';

export const viewportMissing: Audit<'page'> = {
  id: 'viewport-missing',
  severity: 'notice',
  title: 'A page has no viewport tag',
  rule: 'An indexable page has no `<meta name="viewport">`, and names no separate mobile version.',
  why: 'A phone lays it out 980 pixels wide, and Google indexes what a phone gets.',
  fix: 'Add <meta name="viewport" content="width=device-width, initial-scale=1">.',
  check: ({ facts, node }, site) =>
    hasIndexableContent(node, site) &&
    facts.viewport === null &&
    facts.mobileAlternate === null &&
    'No <meta name="viewport">',
};
