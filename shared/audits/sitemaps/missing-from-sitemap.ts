import { isDateArchive, paginationOf } from '../../googlebot/pagination.ts';
import { type Audit, followsLinks } from '../audit.ts';

export const missingFromSitemap: Audit<'page'> = {
  id: 'missing-from-sitemap',
  severity: 'notice',
  title: 'An indexable page is in no sitemap',
  rule: 'An indexable HTML page is in none of the site’s sitemaps. Later pages of a list, such as `/page/2/` and `?page=2`, and date archives are left out. Only checked if the site has sitemaps and all of them gave an answer, and not with `--list`.',
  why: 'Google can find it only by links, and learns of its changes later.',
  fix: 'Add it to a sitemap. botsight export --format sitemap writes one.',
  needsWholeSite: true,
  applies: (site) => followsLinks(site) && site.sawAllSitemaps,
  check({ url, node, indexable }) {
    if (!indexable || node.sitemap !== null) return null;
    // These only lead to other pages, and sitemaps rightly leave them out.
    if (paginationOf(url).page > 1 || isDateArchive(url)) return null;
    return 'Found in none of the sitemaps that were read';
  },
};
