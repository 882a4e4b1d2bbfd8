import { listed } from '../../formats/wording.ts';
import type { Audit } from '../audit.ts';
import { hreflangOf } from '../site.ts';

export const hreflangNoSelf: Audit<'page'> = {
  id: 'hreflang-no-self',
  severity: 'notice',
  title: 'A page’s hreflang links leave out the page itself',
  rule: 'An indexable page has hreflang links in its head, its headers or a sitemap, and none of them is its own URL.',
  why: 'Google asks each version to list itself along with the others.',
  fix: 'Add a link with the page’s own language and URL.',
  check({ url, node, indexable }) {
    const alternates = hreflangOf(node);
    const isLeftOut = indexable && alternates.length > 0 && alternates.every((alternate) => alternate.url !== url);
    return isLeftOut && `Lists only ${listed(alternates.map(({ lang }) => lang))}`;
  },
};
