import { COVERAGE, type Coverage } from '../../googlebot/coverage.ts';
import type { Audit } from '../audit.ts';
import { describeRoute } from '../route.ts';
import { offSiteCanonicalOf, type Site, type UrlNode } from '../site.ts';

const NOT_INDEXABLE: readonly Coverage[] = [COVERAGE.notFound, COVERAGE.other4xx, COVERAGE.noindex, COVERAGE.blocked];

function causeOf(node: UrlNode, site: Site): string | null {
  const { coverage, result } = node;
  if (coverage === COVERAGE.noindex) return `${result?.noindexSource} says noindex`;
  if (NOT_INDEXABLE.includes(coverage)) return result?.reason ?? coverage;
  const canonical = offSiteCanonicalOf(node, site);
  return canonical && `The canonical is on another site: ${canonical}`;
}

export const seedNotIndexable: Audit<'url'> = {
  id: 'seed-not-indexable',
  severity: 'error',
  title: 'A URL that you named cannot be indexed',
  rule: 'A start URL or a URL in `--list` ends, after any redirects, at a `noindex`, a robots.txt block, a canonical on another site, or a 4xx other than 401, 403 and 429.',
  why: 'The crawl was started from this URL, and it ends at an error page, a noindex, a robots.txt block or a canonical on another site.',
  fix: 'Restore the page, lift the rule, correct the canonical, or redirect to a page that can be indexed. On a staging site, see --map-host.',
  check({ node, route }, site) {
    const cause = node.source === 'seed' && route.end && causeOf(route.end, site);
    if (!cause) return null;
    return { evidence: route.hops.length > 0 ? `${describeRoute(route)}: ${cause}` : cause, target: route.finalUrl };
  },
};
