import { type Audit, renders } from '../audit.ts';

export const scriptChangesCanonical: Audit<'page'> = {
  id: 'script-changes-canonical',
  severity: 'warning',
  title: 'A script changes the canonical',
  rule: 'The raw HTML and the rendered page both have a canonical in the head, and the two differ. A script that only adds one is fine.',
  why: 'Google reads both the raw and the rendered canonical, and calls the result unpredictable.',
  fix: 'Send the right canonical in the HTML, or none.',
  applies: renders,
  check({ raw, facts }) {
    const [before, after] = [raw, facts].map(({ canonicals }) => canonicals.find(({ inHead }) => inHead)?.url);
    return before !== undefined && after !== undefined && before !== after && `${before} becomes ${after}`;
  },
};
