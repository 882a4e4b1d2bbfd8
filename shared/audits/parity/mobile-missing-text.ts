import { plural, quoted } from '../../formats/wording.ts';
import { lostText } from '../../googlebot/parity.ts';
import { type Audit, comparesDevices } from '../audit.ts';

export const mobileMissingText: Audit<'parity'> = {
  id: 'mobile-missing-text',
  severity: 'error',
  title: 'The mobile page lacks text that the desktop page has',
  rule: 'With `--parity`, 20 words or more are only on desktop. They must be at least 5% of the page, and both twice as many as and 20 more than the words that are only on mobile, so that a rotating banner does not count. Three quarters of the page always count. Numbers are ignored.',
  why: 'Google indexes only the mobile page, so the site cannot be found by that text.',
  fix: 'Serve the same main content to phones. Tabs and accordions are fine, if the text is in the page without a click.',
  applies: comparesDevices,
  check({ mobile, desktop }) {
    const lost = lostText(desktop.facts.blocks ?? [], mobile.facts.blocks ?? []);
    return lost && `${plural(lost.words, 'word')} only on desktop, such as ${quoted(lost.sample)}`;
  },
};
