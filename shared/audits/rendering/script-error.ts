import { quoted } from '../../formats/wording.ts';
import { uncaughtErrorOf } from '../../model/render-changes.ts';
import { type Audit, renders } from '../audit.ts';
import { missedScripts, missedTrackers } from '../scripts.ts';

export const scriptError: Audit<'page'> = {
  id: 'script-error',
  severity: 'notice',
  title: 'A script fails while a page renders',
  rule: 'A script throws an error that nothing catches. Only the page’s first is reported. None is if the render went without a script or its data, unless that was only analytics or advertising.',
  why: 'Whatever that script should have added may be missing for Google.',
  fix: 'Open the page with botsight inspect, which shows the console and the result.',
  applies: renders,
  check({ record }) {
    const error = uncaughtErrorOf(record);
    // A script may fail only because the crawl did not load another.
    if (!error || missedScripts(record)) return null;
    const messageAndPlace = quoted(error.split(/\n\s*/, 2).join(' '));
    return messageAndPlace + (missedTrackers(record) ? ', without analytics and ads, which Google may skip too' : '');
  },
};
