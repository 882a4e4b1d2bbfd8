// Made-up results for the reports' tests and benchmark.
import { PageSample } from '../../shared/report/html/page-sample.ts';
import { times } from './pages.ts';

export const ORIGIN = 'https://shop.example';

const audit = (id, severity, title, every) => ({
  id,
  severity,
  title,
  every,
  why: `Why ${id} matters.`,
  fix: `Mend ${id}.`,
});

const AUDITS = [
  audit('broken-link', 'error', 'Links to a page that is gone', 23),
  audit('truncated', 'error', 'Page is cut at 2 MB', 997),
  audit('mobile-missing-text', 'warning', 'Text is missing on mobile', 11),
  audit('missing-description', 'notice', 'No meta description', 3),
];

export function reportPage(index, row = {}) {
  const url = row.url ?? `${ORIGIN}/${['products', 'blog', 'products', 'help'][index % 4]}/item-${index}`;
  const gone = index % 10 === 9;
  const findings = AUDITS.filter(({ every }) => index % every === 0).map(({ id, severity }) => ({
    id,
    severity,
    url,
    evidence: `Evidence of ${id} on page ${index}.`,
  }));
  return {
    row: {
      url,
      kind: 'page',
      outcome: 'fetched',
      reason: null,
      status: gone ? 404 : 200,
      contentType: 'text/html',
      bytes: 20_000 + index,
      truncated: false,
      depth: index % 5,
      inlinks: 12,
      inSitemap: true,
      source: 'link',
      description: `All about item ${index}.`,
      redirectTo: null,
      title: `Item ${index}`,
      canonical: url,
      words: 1000 + index,
      rendered: true,
      indexable: !gone,
      coverage: gone ? 'Not found (404)' : 'Indexable',
      findings: findings.map(({ id }) => id),
      segment: `/${url.split('/')[3]}/*`,
      linkScore: 100 - (index % 100),
      custom: {},
      ...row,
    },
    findings,
    inlinks: times(10, (step) => ({ url: `${ORIGIN}/blog/item-${step * 4 + 1}`, text: `Link ${step}` })),
    views: {
      views: ['mobileRaw', 'mobileRendered', 'desktopRaw', 'desktopRendered'],
      items:
        index % 11 ? [] : [{ kind: 'text', value: 'Only on desktop', presentIn: ['desktopRaw', 'desktopRendered'] }],
      more: 0,
    },
  };
}

const countBy = (items, key) =>
  Object.fromEntries([...Map.groupBy(items, key)].map(([name, group]) => [name, group.length]));

export function summaryOf(rows, fields = {}) {
  const known = rows.length;
  const indexable = (group) => group.filter((row) => row.indexable).length;
  const having = (group, id) => group.filter((row) => row.findings.includes(id));
  return {
    formatVersion: 1,
    id: 'crawl',
    mode: 'site',
    seeds: [`${ORIGIN}/`],
    scope: ['shop.example'],
    agent: 'smartphone',
    startedAt: '2026-05-04T09:00:00.000Z',
    endedAt: '2026-05-04T09:30:00.000Z',
    complete: true,
    failure: null,
    limits: [],
    overrides: [],
    urls: {
      known,
      pages: known,
      indexable: indexable(rows),
      rendered: known,
      fetched: known,
      blocked: 0,
      failed: 0,
      skipped: 0,
    },
    coverage: countBy(rows, (row) => row.coverage),
    depths: countBy(rows, (row) => row.depth),
    sections: [...Map.groupBy(rows, (row) => row.segment)].map(([name, group]) => ({
      name,
      pages: group.length,
      indexable: indexable(group),
      errors: having(group, 'broken-link').length,
      warnings: having(group, 'mobile-missing-text').length,
    })),
    findings: AUDITS.map((group) => ({
      ...group,
      urls: having(rows, group.id).length,
      sections: countBy(having(rows, group.id), (row) => row.segment),
      examples: having(rows, group.id)
        .slice(0, 10)
        .map(({ url }) => ({ url, evidence: `Seen on ${url}.` })),
    })),
    acceptedFindings: 0,
    skippedAudits: [],
    crawlStats: {
      requests: known,
      bytes: known * 20_000,
      averageResponseMs: 120,
      byStatus: countBy(rows, (row) => row.status),
      byFileType: { HTML: known },
      byPurpose: { discovery: known },
      byAgent: { smartphone: known },
      overTime: times(30, (minute) => ({
        at: new Date(Date.UTC(2026, 4, 4, 9, minute)).toISOString(),
        requests: 30 + ((minute * 7) % 11),
        bytes: 600_000 + ((minute * 5) % 13) * 30_000,
        averageResponseMs: 100 + ((minute * 3) % 7) * 8,
      })),
      hosts: [
        {
          host: 'shop.example',
          requests: known,
          robotsTxt: 'found',
          dnsFailures: 0,
          connectionFailures: 0,
          serverErrors: 2,
        },
      ],
    },
    ...fields,
  };
}

export function sampled(pages) {
  const sample = new PageSample();
  const inlinks = new Map(pages.map((page) => [page.row.url, page.inlinks]));
  for (const { inlinks: _, ...page } of pages) sample.add(page);
  return sample.pages((url) => inlinks.get(url));
}
