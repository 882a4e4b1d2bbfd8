import { type Audit, renders } from '../audit.ts';

export const renderIncomplete: Audit<'page'> = {
  id: 'render-incomplete',
  severity: 'warning',
  title: 'A page did not finish rendering',
  rule: 'The render was cut short: `--timeout` ran out, the tab crashed, or the page asked for more than a render may load. The evidence gives the cause.',
  why: 'Google too ends a render at some point, and loses what comes later.',
  fix: 'Look for endless scripts and requests that never return. If the page is merely slow, raise --timeout.',
  applies: renders,
  check: ({ record }) => record.render?.incomplete,
};
