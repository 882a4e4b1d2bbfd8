import { expect, test, vi } from 'vitest';
import { extractPage } from '../../shared/formats/html/extract.ts';
import { anchors, html, sitemapOf } from '../support/pages.ts';
import { simulation } from '../support/simulation.ts';
import { serve } from '../support/site.ts';

// No input is known to make a reader throw, so faults are planted in them.
const { failing } = vi.hoisted(() => ({
  failing:
    (read, isFatal) =>
    (input, ...rest) => {
      if (isFatal(Buffer.from(input).toString())) throw new RangeError('Planted');
      return read(input, ...rest);
    },
}));
vi.mock('../../shared/formats/html/extract.ts', async (original) => {
  const module = await original();
  const isFatal = (text) => text.includes('<a href="/fatal"');
  return {
    ...module,
    extractPage: failing(module.extractPage, isFatal),
    extractWithText: failing(module.extractWithText, isFatal),
  };
});
vi.mock('../../shared/formats/sitemap/read.ts', async (original) => {
  const module = await original();
  return { ...module, readSitemap: failing(module.readSitemap, () => true) };
});

test('a page, a rendered page or a sitemap whose reader throws fails alone, with the reason', async () => {
  const site = await serve({
    '/': html('Home', anchors('/raw', '/rendered', '/fine')),
    '/raw': html('Raw', '<a href="/fatal">'),
    '/rendered': html('Rendered', '<script></script><i data-link="/fatal">'),
    '/fine': html('Fine'),
    '/sitemap.xml': (_, __, { url }) => sitemapOf(`${url}/`),
  });
  const { records, rows, summary } = await simulation().crawl({ seeds: [site.url], render: 'always' });
  const at = (list, path) => list.find(({ url }) => url === site.url + path);
  const reason = expect.stringContaining('Planted');
  expect([at(records, '/raw'), at(records, '/sitemap.xml')]).toMatchObject(
    Array(2).fill({ code: 'unreadable', reason }),
  );
  expect(at(records, '/rendered').render).toMatchObject({ facts: null, incomplete: reason });
  expect([at(rows, '/fine').title, at(rows, '/rendered').title, summary.complete]).toEqual(['Fine', 'Rendered', false]);
  expect(summary.findings.map(({ id }) => id)).not.toContain('broken-link');
});

test('a tag may have millions of attributes', () => {
  const page = `<div${' a'.repeat(3_000_000)}><a href="/next">Next</a>`;
  expect(extractPage(page, 'http://a.test/', {}).links).toMatchObject([{ url: 'http://a.test/next' }]);
});
