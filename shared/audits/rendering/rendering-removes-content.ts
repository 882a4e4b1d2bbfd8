import { plural, quoted } from '../../formats/wording.ts';
import { losesText } from '../../googlebot/soft-404.ts';
import { type Audit, renders } from '../audit.ts';
import { missedScripts } from '../scripts.ts';

export const renderingRemovesContent: Audit<'page'> = {
  id: 'rendering-removes-content',
  severity: 'warning',
  title: 'Most of a page’s text is gone after rendering',
  rule: 'The raw HTML has at least 30 words of main text, and more than two thirds of that text is gone from the rendered page. Not checked if the render did not finish, or went without a script or its data.',
  why: 'Google indexes the rendered page, so the site cannot be found by that text.',
  fix: 'Open the page with botsight inspect, and look for a script that crashes or replaces the content.',
  applies: renders,
  check({ raw, facts, record, result }) {
    // The text may be missing only because the crawl did not let the scripts finish.
    if (!losesText(raw, facts) || record.render?.incomplete || missedScripts(record) || result.contentUnknown)
      return null;
    const left = facts.text.excerpt && `: ${quoted(facts.text.excerpt)}`;
    return `${plural(raw.text.words, 'word')} in the HTML, ${facts.text.words} after rendering${left}`;
  },
};
