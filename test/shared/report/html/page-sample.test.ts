import { expect, test } from 'vitest';
import { times } from '../../../support/pages.ts';
import { reportPage, sampled } from '../../../support/report-data.ts';

const sampleOf = (pages) => sampled(pages).json.map((json) => JSON.parse(json));

const plainPage = (index, row) => ({ ...reportPage(index, { findings: [], ...row }), findings: [], inlinks: [] });

test('a small crawl is kept whole', () => {
  expect(sampleOf(times(500, reportPage))).toHaveLength(500);
});

test('a large crawl keeps its rare verdicts, errors and shallow pages, however late they come', () => {
  const late = [
    plainPage(1, { url: 'https://shop.example/rare', coverage: 'Soft 404', depth: 50 }),
    plainPage(1, { url: 'https://shop.example/shallow', depth: 1 }),
    ...times(300, (index) => reportPage(23 * index, { depth: 50 })),
  ];
  const kept = sampleOf([
    ...times(26_000, (index) => plainPage(index, { url: `https://shop.example/${index}`, depth: 9 })),
    ...late,
  ]);
  expect(kept).toHaveLength(20_000);
  const urls = new Set(kept.map(({ row }) => row.url));
  expect(late.filter(({ row }) => !urls.has(row.url))).toEqual([]);
});

test('long text lowers the number of pages, so that the size stays bounded', () => {
  const kept = sampleOf(times(300, (index) => plainPage(index, { title: 'x'.repeat(100_000) })));
  expect(JSON.stringify(kept).length).toBeLessThan(16_001_000);
  expect(kept.length).toBeGreaterThan(150);
});

test('a flood of one finding is kept while there is room, then counted, and pushes out no other', () => {
  const flooded = (index) => {
    const page = reportPage(0, { url: `https://shop.example/${index}` });
    return { ...page, findings: [...times(6000, () => page.findings[0]), page.findings[1]] };
  };
  const [first, , last] = sampleOf(times(3, flooded));
  expect(first.findings).toHaveLength(6001);
  expect(last.findings.map(({ id }) => id)).toEqual([...times(10, () => 'broken-link'), 'truncated']);
  expect(last.omitted).toEqual({ 'broken-link': 5990 });
});
