import type { Audit } from '../audit.ts';
import { hasIndexableContent } from '../site.ts';

export const titleMissing: Audit<'page'> = {
  id: 'title-missing',
  severity: 'warning',
  title: 'A page has no title',
  rule: 'An indexable page has no `<title>`, or an empty one. Not checked if its content is unknown.',
  why: 'Google makes up the headline of its search result.',
  fix: 'Give it a <title> that says what it is about.',
  check: ({ facts, result, node }, site) =>
    hasIndexableContent(node, site) && !facts.title && !result.contentUnknown && 'The title is missing or empty',
};
