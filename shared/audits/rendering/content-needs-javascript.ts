import { plural } from '../../formats/wording.ts';
import { type Audit, renders } from '../audit.ts';
import { hasIndexableContent } from '../site.ts';

const MIN_WORDS = 20;

export const contentNeedsJavascript: Audit<'page'> = {
  id: 'content-needs-javascript',
  severity: 'notice',
  title: 'Most of a page’s text appears only with JavaScript',
  rule: `Rendering an indexable page at least doubles the words of its main text, and adds ${MIN_WORDS} or more.`,
  why: 'Google sees it only after a render, which can come hours later. Most other crawlers never do.',
  fix: 'Render the main content on the server.',
  applies: renders,
  check: ({ raw, facts, node }, site) =>
    hasIndexableContent(node, site) &&
    facts.text.words >= Math.max(2 * raw.text.words, raw.text.words + MIN_WORDS) &&
    `${plural(raw.text.words, 'word')} in the HTML, ${facts.text.words} after rendering`,
};
