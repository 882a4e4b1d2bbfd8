import type { Audit } from '../audit.ts';

export const descriptionDuplicate: Audit<'url'> = {
  id: 'description-duplicate',
  severity: 'notice',
  title: 'Pages share a meta description',
  rule: 'Two indexable pages have exactly the same meta description. Pages that name each other with hreflang are left out, and so are those reported as `duplicate-content`.',
  why: 'Google passes over a description that does not describe the page.',
  fix: 'Give each page its own, or none.',
  sharedTarget: { noun: 'description', verb: 'repeated' },
  needsWholeSite: true,
  check: ({ node: { duplicates } }) =>
    duplicates?.description && {
      evidence: `Same description as ${duplicates.description.url}`,
      target: duplicates.description.url,
    },
};
