import { COVERAGE } from '../../googlebot/coverage.ts';
import type { Audit } from '../audit.ts';
import { alternatesOf, hreflangOf } from '../site.ts';

export const hreflangNoReturn: Audit<'page'> = {
  id: 'hreflang-no-return',
  severity: 'warning',
  title: 'An hreflang link is not returned',
  rule: 'An indexable page names another with hreflang, and that page does not name it back in its head, its headers or a sitemap. Only checked if the other page was crawled, and is indexable or a duplicate.',
  why: 'Google ignores a pair of alternates unless each names the other.',
  fix: 'List every language version on every one of them.',
  check: ({ url, node, indexable }, { nodes }) =>
    indexable &&
    alternatesOf(node).flatMap((target) => {
      const other = nodes.get(target);
      const wasRead = other?.coverage === COVERAGE.indexable || other?.coverage === COVERAGE.duplicate;
      if (!wasRead || hreflangOf(other).some((back) => back.url === url)) return [];
      return [{ evidence: `Names ${target}, which does not name this page`, target }];
    }),
};
