import type { CheckedStep, StackCheck } from '../../../shared/model/stack-check.ts';
import { print, printable, style } from '../terminal.ts';

const DONE: Record<CheckedStep, string> = {
  discover: 'began the crawl',
  fetch: 'downloaded the page',
  render: 'rendered it in Chromium',
  verify: 'wrote the report',
  digest: 'was published',
};

export function printStackCheck({ passed, steps }: StackCheck): void {
  for (const { step, outcome, reason = '' } of steps) {
    const says = {
      passed: `${style.good('passed')}  ${DONE[step]}`,
      failed: `${style.error('failed')}  ${printable(reason)}`,
      'not-checked': style.faint('not checked'),
    };
    print(`${step.padEnd(10)}${says[outcome]}`);
  }
  if (passed) print('\nThe stack works.');
}
