import type { Audit } from '../audit.ts';
import { offSiteCanonicalOf } from '../site.ts';

export const canonicalOffSite: Audit<'url'> = {
  id: 'canonical-off-site',
  severity: 'warning',
  title: 'A page’s canonical is on another site',
  rule: 'The page would be indexable, but its canonical is on a host outside the crawl. That URL is not fetched.',
  why: 'It asks Google to index that URL, and not this page.',
  fix: 'Name the page’s public URL, not that of a build or staging host. If this is a staging site whose canonicals name the live one, crawl it with --map-host.',
  check({ node }, site) {
    const target = offSiteCanonicalOf(node, site);
    return target ? { evidence: `The canonical is ${target}`, target } : null;
  },
};
