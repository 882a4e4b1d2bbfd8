import { describeRule } from '../../formats/extraction/rule.ts';
import { isRequiredOn } from '../../model/extraction.ts';
import type { Fetched } from '../../model/records.ts';
import type { Audit } from '../audit.ts';

/** Where the rule looked, with any reason why a visitor might see more. */
function searchedIn({ raw, render, truncated, notSampled }: Fetched): string {
  if (render?.dom) return render.incomplete ? 'the page, whose render did not finish' : 'the rendered page';
  if (truncated) return 'the HTML up to the byte cap';
  if (notSampled) return 'the HTML, and --render sample did not run its scripts';
  return raw?.scriptable ? 'the HTML, whose scripts were not run' : 'the HTML';
}

export const extractionMissing: Audit<'page'> = {
  id: 'extraction-missing',
  severity: 'error',
  title: 'A page lacks something that the config requires',
  rule: 'One of your [extraction rules](extraction.md#rules) is `required` on the page, and finds nothing there or only an empty value.',
  why: 'A required extraction rule found nothing on it, or only an empty value.',
  fix: 'Add it to the page. If the page is right as it is, correct the rule, or require it of a narrower segment.',
  applies: ({ plan }) => Object.values(plan.config.extract).some(({ required }) => required),
  check: ({ extracted, row, record }, { plan }) =>
    Object.entries(plan.config.extract).flatMap(([name, rule]) => {
      if (extracted[name] || !isRequiredOn(rule, row)) return [];
      const found = extracted[name] === '' ? 'is empty' : 'is not';
      return { evidence: `${name} (${describeRule(rule)}) ${found} in ${searchedIn(record)}`, text: name };
    }),
};
