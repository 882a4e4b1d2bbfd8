import type { Audit } from '../audit.ts';
import { hasIndexableContent } from '../site.ts';

export const descriptionMissing: Audit<'page'> = {
  id: 'description-missing',
  severity: 'notice',
  title: 'A page has no meta description',
  rule: 'An indexable page has no meta description, or an empty one. Not checked if its content is unknown.',
  why: 'Google then takes the snippet from the page’s text, which is often good enough.',
  fix: 'Write a summary for the pages that matter most.',
  check: ({ facts, result, node }, site) =>
    hasIndexableContent(node, site) &&
    !facts.description &&
    !result.contentUnknown &&
    'The description is missing or empty',
};
