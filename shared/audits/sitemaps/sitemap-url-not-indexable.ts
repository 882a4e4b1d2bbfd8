import type { Audit } from '../audit.ts';
import { whyNotIndexable } from '../route.ts';

export const sitemapUrlNotIndexable: Audit<'url'> = {
  id: 'sitemap-url-not-indexable',
  severity: 'warning',
  title: 'A sitemap lists a URL that cannot be indexed',
  rule: 'A URL in a sitemap is known not to be indexable.',
  why: 'It sends Google to a dead end, and makes it trust the sitemap less.',
  fix: 'List only final, canonical URLs that should be found.',
  needsWholeSite: true,
  check({ node, result }) {
    const obstacle = node.sitemap && result.role !== 'resource' && whyNotIndexable(node);
    return obstacle ? `Listed in ${node.sitemap}: ${obstacle}` : null;
  },
};
