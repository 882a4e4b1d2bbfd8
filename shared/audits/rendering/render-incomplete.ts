import { type Audit, renders } from '../audit.ts';

export const renderIncomplete: Audit<'page'> = {
  id: 'render-incomplete',
  severity: 'warning',
  title: 'A page did not finish rendering',
  rule: 'The render was cut short, as when the page or one of its resources was still loading at `--timeout`, the tab crashed, or the page made more than 500 requests. The evidence gives the cause.',
  why: 'Google too ends a render at some point, and loses what comes later.',
  fix: 'Look for endless scripts and requests that never return. If the page is merely slow, raise --timeout.',
  applies: renders,
  check: ({ record }) => record.render?.incomplete,
};
