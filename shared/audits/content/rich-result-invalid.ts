import { describeStopped } from '../../formats/structured-data/rich-results.ts';
import type { Audit } from '../audit.ts';
import { hasIndexableContent } from '../site.ts';

export const richResultInvalid: Audit<'page'> = {
  id: 'rich-result-invalid',
  severity: 'warning',
  title: 'Structured data lacks what its rich result requires',
  rule: 'An item on an indexable page qualifies for none of the rich results of its type, because a [required property](rich-results.md#what-is-required) is missing or wrong. Not checked if the page’s content is unknown.',
  why: 'Google shows no rich result for the item, and Search Console counts it as invalid.',
  fix: 'Add or correct the property that is named, or remove the item.',
  check: ({ facts, result, node }, site) =>
    hasIndexableContent(node, site) &&
    !result.contentUnknown &&
    facts.richResults?.stopped.filter(({ invalid }) => invalid).map(describeStopped),
};
