import type { Audit } from '../audit.ts';

export const noindex: Audit<'page'> = {
  id: 'noindex',
  severity: 'notice',
  title: 'A page says noindex',
  rule: 'A robots meta tag or an `X-Robots-Tag` header says `noindex` or `none`, or has an `unavailable_after` date that has passed. Both the raw and the rendered page count. If you named the page yourself, it gets `seed-not-indexable` instead.',
  why: 'Google keeps it out of its results.',
  fix: 'If the page should be found, remove the rule.',
  // Where a seed ends, `seed-not-indexable` says it.
  check: ({ url, signals }, { seedTargets }) =>
    signals.noindex && !seedTargets.has(url) && `${signals.noindexSource} says ${signals.rules.join(', ')}`,
};
