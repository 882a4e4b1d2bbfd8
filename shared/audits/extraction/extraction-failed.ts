import { isFailure } from '../../formats/extraction/rule.ts';
import type { Audit } from '../audit.ts';

/** An error, since a gate on a required rule would otherwise pass on pages that it never checked. */
export const extractionFailed: Audit<'page'> = {
  id: 'extraction-failed',
  severity: 'error',
  title: 'An extraction rule could not check a page',
  rule: 'One of your [extraction rules](extraction.md#rules) could not run to its end on the page, as when it runs out of time or the page’s stored body is gone.',
  why: 'What the rule would find there is unknown. The fault is with the rule or the stored crawl, and not with the site.',
  fix: 'Simplify a rule that ran out of time: nested repeats such as (a+)+, and // inside a predicate, are the usual causes. Then run: botsight report DIR --config FILE',
  applies: ({ plan }) => Object.keys(plan.config.extract).length > 0,
  check: ({ extracted }) =>
    Object.entries(extracted).flatMap(([name, outcome]) =>
      isFailure(outcome) ? { evidence: `The rule ${name} ${outcome.failure}`, text: name } : [],
    ),
};
