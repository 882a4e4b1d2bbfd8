import { type Audit, comparesCrawls } from '../audit.ts';
import { missedScripts } from '../scripts.ts';
import { hasIndexableContent } from '../site.ts';

export const markupLost: Audit<'page'> = {
  id: 'markup-lost',
  severity: 'warning',
  title: 'A page has lost markup that Google reads',
  rule: 'With `--previous`, a page that is indexable in both crawls has lost its title, its H1, a type of structured data or all its hreflang links, or has gained `nofollow` or `nosnippet`. A loss is not reported if the page was rendered before, and its scripts did not run to the end this time.',
  why: 'Since the earlier crawl it lost its title, its H1, a type of structured data or its hreflang links, or gained nofollow or nosnippet.',
  fix: 'Restore it in the page’s template. If the change is meant, accept the finding.',
  applies: comparesCrawls,
  check({ url, node, row, result, record, signals }, site) {
    // A page that cannot be indexed has lost more than markup.
    if (!hasIndexableContent(node, site)) return null;
    // A mobile version is indexed under the canonical that redirects to it.
    const indexedUrl = signals.canonical ?? url;
    const earlier = site.earlier?.get(indexedUrl);
    if (!earlier) return null;
    const hasHreflang = row.hreflang.length > 0 || !!site.nodes.get(indexedUrl)?.sitemapHreflang.length;
    const gained = [signals.nofollow && 'nofollow', row.robots.includes('nosnippet') && 'nosnippet']
      .filter((rule) => rule !== false)
      .filter((rule) => !earlier.robots.includes(rule));
    // Scripts that this crawl did not run to the end may still add it.
    const isUnfinished = record.render
      ? record.render.incomplete !== null || missedScripts(record)
      : record.raw?.scriptable && !record.notSampled;
    // An older botsight read no RDFa.
    const comparedTypes = result.lacksFacts ? [] : earlier.schemaTypes;
    const lost = [
      earlier.hadTitle && !row.title && 'its title',
      earlier.hadH1 && !row.h1 && 'its H1',
      ...comparedTypes.map((type) => !row.schemaTypes.includes(type) && `its ${type} structured data`),
      earlier.hreflang.length > 0 && !hasHreflang && site.unreadSitemaps === 0 && 'its hreflang links',
    ].filter((loss) => loss !== false);
    return [
      ...(earlier.rendered && isUnfinished ? [] : lost).map((loss) => `Lost ${loss}`),
      ...gained.map((rule) => `Gained ${rule}`),
    ];
  },
};
