import type { Browser } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { tallyList } from '../../../../shared/analysis/tallies/rows.ts';
import { crawlReport } from '../../../../shared/report/html/crawl-report.tsx';
import { scratchFile } from '../../../support/command.ts';
import { times } from '../../../support/pages.ts';
import { ORIGIN, reportPage, sampled, summaryOf } from '../../../support/report-data.ts';
import { launchViewer, openFile } from '../../../support/viewer.ts';

const PAGES = times(120, reportPage);
const rowsOf = (pages) => pages.map(({ row }) => row);
const reportOf = (fields = {}, pages = PAGES, list = undefined) =>
  [...crawlReport({ summary: summaryOf(rowsOf(pages), fields), pages: sampled(pages), list })].join('');

describe('the text', () => {
  test('states budgets, overrides and an incomplete crawl before the figures', () => {
    const html = reportOf({ complete: false, limits: ['Stopped at 120 pages.'], overrides: ['Noindex was ignored.'] });
    expect(html).toMatch(
      /crawl is incomplete.*Stopped at 120 pages.*Noindex was ignored.*can index <b>108<\/b> of the 120/,
    );
    expect(reportOf()).not.toContain('incomplete');
  });

  test('a failed crawl gives its cause and no all-clear', () => {
    const html = reportOf({ complete: false, failure: 'robots.txt answered 503.', findings: [] }, []);
    expect(html).toContain('robots.txt answered 503.');
    expect(html).not.toMatch(/No errors|is indexable\.<|There are none/);
  });

  test('pages that a budget left out do not count against the site', () => {
    const skipped = reportPage(1, { indexable: false, coverage: 'Discovered - not crawled' });
    expect(reportOf({}, [reportPage(2), skipped])).toMatch(/<b>1<\/b> of the 1 page checked.*Found, not crawled/);
  });

  test('says what it leaves to the CSV files', () => {
    const html = [...crawlReport({ summary: summaryOf(rowsOf(PAGES)), pages: sampled(PAGES.slice(0, 50)) })].join('');
    expect(html).toMatch(/holds 50 of the 120 URLs.*pages\.csv/);
  });

  test('says in words what was not checked, and counts the segments that it leaves out', () => {
    const sections = times(58, (index) => ({
      name: `/${index}/*`,
      pages: 2,
      notChecked: index === 0 ? 2 : 0,
      indexable: 0,
      errors: 0,
      warnings: 0,
    }));
    const html = reportOf({
      complete: false,
      sections,
      depths: { unlinked: 3 },
      skippedAudits: ['mobile-missing-links'],
    });
    expect(html).toMatch(
      /\/0\/\*<\/a><\/td><td class="number">2<\/td><td class="number"><span class="quiet">Not checked/,
    );
    expect(html).toMatch(
      /12 largest of 58 segments.*Not checked: links to it may have been missed.*could not look for.*mobile page lacks links/,
    );
  });

  test('shows changes and cost', () => {
    const changes = { added: 1, removed: 2, changed: 3, newFindings: { truncated: 4 }, fixedFindings: { orphan: 5 } };
    const html = reportOf({ changes, cost: { usage: { sqsRequests: 7 }, usd: 0.0123, pricesOf: '2026-01-01' } });
    expect(html).toMatch(/1 URL added.*2 removed.*3 changed.*4 new.*5 fixed.*\$0\.0123/);
  });
});

describe('in Chromium', () => {
  let browser: Browser;
  beforeAll(async () => {
    browser = await launchViewer();
  });
  afterAll(() => browser.close());

  async function open(html = reportOf(), fragment = '') {
    const { page, trouble } = await openFile(browser, scratchFile('report.html', html), fragment);
    onTestFinished(async () => {
      await page.close();
      expect(trouble).toEqual([]);
    });
    const text = (selector) => expect.poll(() => page.$eval(selector, (node) => node.textContent), { timeout: 10_000 });
    return { page, text };
  }

  const FIRST_URL = '#explorer tbody a';

  test('a URL list has its failures first, and a figure opens its rows', async () => {
    const row = (path, problems) => ({
      input: path,
      expected: null,
      hops: [],
      finalUrl: ORIGIN + path,
      finalStatus: 200,
      matches: null,
      problems,
    });
    const list = [...Array.from({ length: 300 }, () => row('/fine', [])), row('/moved', ['temporary-redirect'])];
    const { page, text } = await open(reportOf({ mode: 'list', list: tallyList(list) }, PAGES, list));
    await text('#list tbody tr').toMatch(/^\/moved.*Temporary redirect/);
    await text('#list output').toBe('1–25 of 301 rows');
    await page.click('.headline a');
    await text('#list output').toBe('1–1 of 1 row');
  });

  test('the table is searched, filtered, sorted and paged', async () => {
    const { page, text } = await open();
    await text('output').toBe('1–25 of 120 URLs');
    await page.click('.pager button:last-child');
    await text('output').toBe('26–50 of 120 URLs');
    await page.type('[type=search]', 'BLOG item-11');
    await text('output').toBe('1–2 of 2 URLs');
    await page.goBack();
    await text('output').toBe('26–50 of 120 URLs');
    await page.select('[name=coverage]', 'Not found (404)');
    await page.click('[name=Filter]');
    await page.select('[name=column]', 'url');
    await page.type('[name=value]', '/help/\n');
    await text('output').toBe('1–6 of 6 URLs');
    await page.click('#explorer th ::-p-text(Words)');
    await text(FIRST_URL).toBe('/help/item-19');
    await page.click('#explorer th ::-p-text(Words)');
    await text(FIRST_URL).toBe('/help/item-119');
    await page.reload();
    await text(FIRST_URL).toBe('/help/item-119');
  });

  test('the summary leads to a finding, and the finding to its evidence', async () => {
    const { page, text } = await open();
    await page.click('.worst ::-p-text(Text is missing on mobile)');
    await text('details[open]').toMatch(/Mend mobile-missing-text.*Seen on .*item-11\./);
    await page.click('details[open] .note a');
    await text('#evidence output').toBe('1–11 of 11 findings');
  });

  test('the keyboard opens a page, follows an inlink and comes back', async () => {
    const { page, text } = await open();
    await text('output').toBe('1–25 of 120 URLs');
    await page.focus('#explorer th:last-child button');
    await page.keyboard.press('Tab');
    await page.keyboard.press('Enter');
    await text('dialog[open]').toMatch(
      /Item 0.*Evidence of truncated.*Only on desktopNoNoYesYes.*Linked from 12 pages/,
    );
    for (const key of ['Tab', 'Tab', 'Enter']) await page.keyboard.press(key);
    await text('dialog h2').toBe('Item 1');
    await page.keyboard.press('Escape');
    await text(':focus').toBe('/products/item-0');
    await page.waitForSelector('dialog', { hidden: true });
    await page.keyboard.press('Enter');
    await text('dialog[open] h2').toBe('Item 0');
  });

  test('a site’s text stays text, and only http URLs become links', async () => {
    const markup = '</script><!--<img src=x onerror=console.log(1)>';
    const url = 'javascript:console.log(2)';
    const hostile = reportPage(0, { url, title: markup, canonical: markup, coverage: markup });
    const html = reportOf({ limits: [markup] }, [
      { ...hostile, findings: [{ ...hostile.findings[0], evidence: markup }] },
    ]);
    const { page, text } = await open(html, `#${new URLSearchParams({ url })}`);
    await text('dialog h2').toBe(markup);
    expect(html).not.toContain('<img');
    expect(await page.$$('img, a:not([href^="#"])')).toEqual([]);
  });

  test('nothing overflows a phone’s screen', async () => {
    const long = reportPage(0, { url: `${ORIGIN}/${'a'.repeat(300)}/b`, title: 'w'.repeat(300) });
    const { page } = await open(reportOf({}, [long, ...PAGES]), '#finding-truncated');
    await page.setViewport({ width: 360, height: 700 });
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });
});
