import type { Sitemap, SitemapEntry } from '../../formats/sitemap/sitemap.ts';
import { plural } from '../../formats/wording.ts';
import { hostOf } from '../../googlebot/url.ts';
import type { Audit, Subjects } from '../audit.ts';

const MAX_PROBLEMS = 20;
const NESTED = 'Is an index, and is listed in an index. Google does not follow that: list its sitemaps there instead';

/**
 * Documented by Google: a sitemap lists URLs of its own host, and of any host whose robots.txt names it. A crawl does
 * not read the robots.txt of every host listed, so a sitemap that several sites plainly share is let pass.
 */
function foreignEntries({ record, named, submittedFor }: Subjects['sitemap'], sitemap: Sitemap): SitemapEntry[] {
  if (sitemap.format === 'index' && named) return [];
  const ownHost = hostOf(record.url);
  const mayList = ({ loc }: SitemapEntry): boolean => hostOf(loc) === ownHost || submittedFor.has(hostOf(loc));
  const foreign = sitemap.entries.filter((entry) => !mayList(entry));
  if (foreign.length === 0) return [];

  const own = sitemap.entries.filter(mayList);
  const isCrossSubmitted = own.some(({ loc }) => hostOf(loc) !== ownHost);
  const translations = new Set(own.flatMap(({ hreflang = [] }) => hreflang.map(({ url }) => hostOf(url))));
  return isCrossSubmitted ? [] : foreign.filter(({ loc }) => !translations.has(hostOf(loc)));
}

export const sitemapInvalid: Audit<'sitemap'> = {
  id: 'sitemap-invalid',
  severity: 'warning',
  title: 'A sitemap has faults',
  rule: `The sitemap has one of the faults that [\`botsight sitemap\`](tools.md) checks for, is an index inside an index, or lists URLs of another host whose robots.txt does not name it. The hosts of its hreflang alternates are fine. The first ${MAX_PROBLEMS} faults are reported.`,
  why: 'Google may skip the entries concerned, or the whole file.',
  fix: 'Correct the entries named. botsight sitemap checks the file again. If a staging site lists production’s URLs, crawl it with --map-host.',
  check(subject) {
    const sitemap = subject.record.outcome === 'fetched' && subject.record.sitemap;
    if (!sitemap || sitemap.format === 'unknown') return null;
    const byHost = Map.groupBy(foreignEntries(subject, sitemap), ({ loc }) => hostOf(loc));
    return [
      ...[...byHost].map(
        ([host, entries]) =>
          `Lists ${plural(entries.length, 'URL')} on ${host}, such as ${entries[0]?.loc}. Google ignores another host’s URLs, unless its robots.txt names this sitemap or both sites are yours in Search Console`,
      ),
      ...(sitemap.format === 'index' && subject.inIndex ? [NESTED] : []),
      ...sitemap.problems.map(({ line, message }) => (line === null ? message : `Line ${line}: ${message}`)),
    ].slice(0, MAX_PROBLEMS);
  },
};
