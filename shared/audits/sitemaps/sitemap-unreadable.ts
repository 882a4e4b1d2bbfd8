import { isSuccess } from '../../googlebot/status.ts';
import type { Audit } from '../audit.ts';

export const sitemapUnreadable: Audit<'sitemap'> = {
  id: 'sitemap-unreadable',
  severity: 'error',
  title: 'A sitemap cannot be read',
  rule: 'A sitemap that you, robots.txt or a sitemap index named is blocked, gives no response, answers with an error, or is in no sitemap format. A `/sitemap.xml` that botsight only guessed may be missing.',
  why: 'Google learns nothing from it.',
  fix: 'Serve it with status 200, in a sitemap format, at a URL that robots.txt allows.',
  check({ record, named }) {
    if (!named || record.outcome === 'skipped') return null;
    if (record.outcome !== 'fetched') return record.reason;
    if (record.location) return null;
    if (!isSuccess(record.status)) return `Answers ${record.status}`;
    return (record.sitemap?.format ?? 'unknown') === 'unknown' && 'Is not a sitemap, a feed or a list of URLs';
  },
};
