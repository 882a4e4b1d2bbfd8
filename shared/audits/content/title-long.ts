import { quoted } from '../../formats/wording.ts';
import type { Audit } from '../audit.ts';
import { hasIndexableContent } from '../site.ts';

const MAX_CHARACTERS = 80;

export const titleLong: Audit<'page'> = {
  id: 'title-long',
  severity: 'notice',
  title: 'A title is too long for a search result',
  rule: `The title of an indexable page has more than ${MAX_CHARACTERS} characters.`,
  why: 'Google shortens it to the width of the screen, or rewrites it.',
  fix: 'Put what matters first, and cut the rest.',
  check: ({ facts: { title }, node }, site) =>
    hasIndexableContent(node, site) &&
    title !== null &&
    title.length > MAX_CHARACTERS &&
    `${title.length} characters: ${quoted(title)}`,
};
