import { readDirectives } from '../../googlebot/directives.ts';
import { type Audit, renders } from '../audit.ts';

export const scriptRemovesNoindex: Audit<'page'> = {
  id: 'script-removes-noindex',
  severity: 'error',
  title: 'A script removes a noindex',
  rule: 'The raw HTML has a `noindex` tag, and the rendered page has none.',
  why: 'Google may not render a page whose HTML says noindex, so the page stays out of the index.',
  fix: 'Leave the noindex out of the HTML that the server sends.',
  applies: renders,
  check({ record: { headers, agent, fetchedAt }, facts, signals }) {
    const isRemoved = signals.noindex && !readDirectives(headers, facts.robotsMeta, agent, fetchedAt).noindex;
    return isRemoved && `${signals.noindexSource} says noindex in the raw HTML only`;
  },
};
