import { listed } from '../../formats/wording.ts';
import { type Audit, renders } from '../audit.ts';
import { internalPathOf } from '../versions.ts';

export const linksNeedJavascript: Audit<'page'> = {
  id: 'links-need-javascript',
  severity: 'notice',
  title: 'Some of a page’s links appear only with JavaScript',
  rule: 'The rendered page links to a URL on its own host, and the raw HTML does not.',
  why: 'Google finds them only after a render, so it finds new pages later.',
  fix: 'Put links to your own pages in the HTML.',
  applies: renders,
  check({ url: pageUrl, raw, facts }) {
    if (facts === raw) return null;
    const known = new Set([pageUrl, ...raw.links.map(({ url }) => url)]);
    const added = facts.links.flatMap(({ url }) => (known.has(url) ? [] : (internalPathOf(url, [pageUrl]) ?? [])));
    return added.length > 0 && `Only after rendering: ${listed(added)}`;
  },
};
