import { COVERAGE } from '../../googlebot/coverage.ts';
import type { Audit } from '../audit.ts';
import { whyNotIndexable } from '../route.ts';
import { alternatesOf, hreflangOf } from '../site.ts';

export const hreflangNotIndexable: Audit<'page'> = {
  id: 'hreflang-not-indexable',
  severity: 'warning',
  title: 'An hreflang link names a URL that cannot be indexed',
  rule: 'An indexable page’s hreflang link leads to a URL that is known not to be indexable. An `x-default` may redirect.',
  why: 'Google cannot show that version, so visitors get another language.',
  fix: 'Name the final, canonical URL of each version.',
  check: ({ node, indexable }, { nodes }) =>
    indexable &&
    alternatesOf(node).flatMap((target) => {
      const obstacle = whyNotIndexable(nodes.get(target));
      // Google documents a home page that redirects by language as a proper x-default.
      const isLanguageRedirect =
        obstacle === COVERAGE.redirect &&
        hreflangOf(node).some(({ lang, url }) => url === target && /^x-default$/i.test(lang));
      return obstacle && !isLanguageRedirect ? [{ evidence: `Names ${target}: ${obstacle}`, target }] : [];
    }),
};
