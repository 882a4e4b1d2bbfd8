import type { Audit } from '../audit.ts';
import { hasIndexableContent } from '../site.ts';

export const h1Missing: Audit<'page'> = {
  id: 'h1-missing',
  severity: 'notice',
  title: 'A page has no H1',
  rule: 'An indexable page has no `<h1>`. One without text, such as a logo, counts as present. Not checked if its content is unknown.',
  why: 'Google draws on the main heading for a result’s headline, and screen readers start from it.',
  fix: 'Make the page’s main heading an <h1>.',
  // An H1 without text nearly always holds a logo, whose alt text is then the heading.
  check: ({ facts, result, node }, site) =>
    hasIndexableContent(node, site) &&
    !result.contentUnknown &&
    !facts.headings.some(({ level }) => level === 1) &&
    (result.mayHideLinks ? 'No <h1> in the HTML. Its scripts were not run to the end' : 'No <h1>'),
};
