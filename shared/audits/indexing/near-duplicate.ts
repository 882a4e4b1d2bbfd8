import type { Audit } from '../audit.ts';

export const nearDuplicate: Audit<'url'> = {
  id: 'near-duplicate',
  severity: 'notice',
  title: 'A page has almost the same main text as another',
  rule: 'Two indexable pages of 50 words or more share an estimated 90% of their three-word phrases, ignoring numbers. Or they share 90% in their long paragraphs, and two thirds overall. Left out are lists of links or teasers, pages of one paginated series, and pages that name each other with hreflang.',
  why: 'Google may fold them into one result.',
  fix: 'Merge the pages, name one as the canonical, or give each content of its own.',
  sharedTarget: { noun: 'original', verb: 'nearly repeated' },
  needsWholeSite: true,
  check: ({ node: { duplicates } }) =>
    duplicates?.similarText && {
      evidence: `Numbers aside, nearly the same text as ${duplicates.similarText.url}`,
      target: duplicates.similarText.url,
    },
};
