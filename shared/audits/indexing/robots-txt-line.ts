import { rulesOf } from '../../model/robots-file.ts';
import type { Audit } from '../audit.ts';

export const robotsTxtLine: Audit<'robots'> = {
  id: 'robots-txt-line',
  severity: 'notice',
  title: 'Google ignores a line of robots.txt, or reads it otherwise',
  rule: 'A line is one that Google ignores, such as `crawl-delay` or `noindex`, or has a mistake that Google forgives, such as `disalow` or a missing colon.',
  why: 'The line may not do what its author meant.',
  fix: 'Correct or remove it. botsight robots tests the result.',
  check: (file) => rulesOf(file).notes.map(({ line, message }) => `Line ${line}: ${message}`),
};
