import type { Audit } from '../audit.ts';
import { hasIndexableContent } from '../site.ts';

export const nosnippet: Audit<'page'> = {
  id: 'nosnippet',
  severity: 'notice',
  title: 'A page forbids a snippet',
  rule: 'A robots meta tag or an `X-Robots-Tag` header of an indexable page says `nosnippet` or `max-snippet:0`.',
  why: 'Its result has no text under the headline, and AI Overviews and AI Mode do not draw on it.',
  fix: 'If that is not meant, remove the rule. To hide only a part, mark that part data-nosnippet.',
  check: ({ signals, node }, site) =>
    hasIndexableContent(node, site) &&
    signals.rules.includes('nosnippet') &&
    'A robots tag or header says nosnippet or max-snippet:0',
};
