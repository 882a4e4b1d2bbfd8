import type { Audit } from '../audit.ts';

export const duplicateContent: Audit<'url'> = {
  id: 'duplicate-content',
  severity: 'warning',
  title: 'A page has the same main text as another',
  rule: 'Two otherwise indexable pages have exactly the same main text. Lists, and pages under 50 words, must have the same title too. Pages that name each other with hreflang are left out. The finding goes on the copy. The original is the page that declares a canonical, then one in a sitemap, then the one with the fewest clicks, then the shortest URL.',
  why: 'Google indexes one of them, and not always the one that you would choose.',
  fix: 'Redirect the copy, or give it a canonical that names the original.',
  sharedTarget: { noun: 'original', verb: 'repeated' },
  needsWholeSite: true,
  check: ({ node: { duplicates } }) =>
    duplicates?.text && { evidence: `Same text as ${duplicates.text.url}`, target: duplicates.text.url },
};
