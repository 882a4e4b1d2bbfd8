import { quoted } from '../../formats/wording.ts';
import type { Audit } from '../audit.ts';

export const titleDuplicate: Audit<'url'> = {
  id: 'title-duplicate',
  severity: 'notice',
  title: 'Pages share a title',
  rule: 'Two indexable pages have exactly the same title. Pages that name each other with hreflang are left out, and so are those reported as `duplicate-content`.',
  why: 'Searchers cannot tell them apart, and Google may rewrite the title.',
  fix: 'Give each page a title of its own.',
  sharedTarget: { noun: 'title', verb: 'repeated' },
  needsWholeSite: true,
  check: ({ node: { duplicates }, row }) =>
    duplicates?.title && {
      evidence: `${quoted(row.title ?? '')} is also the title of ${duplicates.title.url}`,
      target: duplicates.title.url,
    },
};
