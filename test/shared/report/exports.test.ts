import sax from 'sax';
import { expect, test } from 'vitest';
import { parseSitemap } from '../../../shared/formats/sitemap/parse.ts';
import { excerptsOf } from '../../../shared/report/excerpt.ts';
import { junitReport } from '../../../shared/report/junit.ts';
import { markdownReport } from '../../../shared/report/markdown.ts';
import { sitemapFiles } from '../../../shared/report/sitemap-xml.ts';
import { anchors, times } from '../../support/pages.ts';
import { answer, judge, page } from '../../support/records.ts';

const MARKUP = ']]></failure> <img src=x> [a](b) `c` | @team\n# d \u0001';

async function reported() {
  const { summary, findings } = await judge([page('/', anchors('/gone')), answer('/gone', 404), answer('/down', 500)]);
  const awkward = findings.map((finding) => ({ ...finding, evidence: MARKUP }));
  return [summary, await excerptsOf(awkward, 5)];
}

function failuresIn(xml) {
  const parser = sax.parser(true);
  const failures = {};
  let name = '';
  parser.onopentag = ({ attributes }) => (name = attributes.name ?? name);
  parser.ontext = (text) => parser.tag?.name === 'failure' && Object.assign(failures, { [name]: text });
  parser.write(xml).close();
  return failures;
}

test('JUnit fails the audits at or above the gate, and keeps a site’s text as text', async () => {
  const failures = failuresIn(junitReport(...(await reported()), 'error'));
  expect(Object.keys(failures)).toEqual(['server-error', 'broken-link']);
  expect(failures['broken-link']).toContain(MARKUP.replace('\u0001', '\ufffd'));
});

test('Markdown keeps a site’s text as text, on one line', async () => {
  expect(markdownReport(...(await reported()))).toContain(
    '<code>\\]\\]&gt;&lt;/failure&gt; &lt;img src=x&gt; \\[a\\](b) \\`c\\` \\| @team # d </code>',
  );
});

test('a sitemap is split after 50,000 URLs, and reads back whole', () => {
  const urls = times(50_001, (index) => `https://shop.test/?a=${index}&b`);
  const sitemaps = sitemapFiles(urls).map((file) => parseSitemap(Buffer.from(file)));
  expect(sitemaps.map(({ entries, problems }) => [entries.length, problems])).toEqual([
    [50_000, []],
    [1, []],
  ]);
  expect(sitemaps[1].entries[0].loc).toBe(urls.at(-1));
});

test('a crawl that a host kept out has not passed, and one that a budget ended says so', async () => {
  const { summary } = await judge([page('/')], { config: { failOn: 'error' } });
  const cut = { ...summary, complete: false };
  const walled = { ...cut, troubledHosts: [{ host: 'shop.test', state: 'walled', reason: 'It challenges.' }] };
  expect([summary, cut, walled].map((one) => markdownReport(one, new Map()).split('**')[1])).toEqual([
    'Passed.',
    'Passed, but only part of the site was checked.',
    'The crawl could not finish.',
  ]);
  expect(junitReport(cut, new Map(), 'error')).not.toContain('<failure');
  expect(junitReport(walled, new Map(), 'error')).toContain('<failure message="shop.test is refusing the crawl.');
});

test('a crawl that failed passes no audit, and one that could not go on has not passed', async () => {
  const { summary } = await judge([page('/')], { config: { failOn: 'error' } });
  const failed = { ...summary, complete: false, failure: 'DNS lookup failed' };
  expect(junitReport(failed, new Map(), 'error')).not.toContain('"></testcase>');
  expect(markdownReport(failed, new Map())).toContain('### Findings\n\nNothing was checked.');
  const broken = { ...summary, complete: false, error: 'The render stage failed: no Chromium' };
  expect(markdownReport(broken, new Map())).toContain('**The crawl could not finish.**');
});
