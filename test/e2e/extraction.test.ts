import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { crawl, report } from '../../infra/app/crawl.ts';
import { query } from '../../infra/app/query/session.ts';
import { fileBlobs } from '../../infra/local/file-blobs.ts';
import { extractBatch, extractBatches } from '../../shared/analysis/extraction.ts';
import { openStoredCrawl, publishedBatches } from '../../shared/store/stored-crawl.ts';
import { botsight, readJsonLines, readOutput, scratch, scratchFile } from '../support/command.ts';
import { copyOf } from '../support/format-1.ts';
import { anchors, html, redirectTo } from '../support/pages.ts';
import { serve } from '../support/site.ts';

const SHOP = {
  '/': html('Home', anchors('/p/1', '/old', '/p/3', '/p/gone', '/blog/tea')),
  '/p/1': html(
    'Kettle',
    `<script>document.body.insertAdjacentHTML('beforeend', '<b class="pri' + 'ce">=19 €</b>')</script>`,
  ),
  '/old': redirectTo('/p/2'),
  '/p/2': html('Pot'),
  '/p/3': html('Cup', '<b class="price"> </b>'),
  '/blog/tea': html('Tea', '', '<meta name="author" content="Ann">'),
};
const AUTHOR = { author: { xpath: '//meta[@name="author"]/@content' } };

test('rules run on the rendered page, gate a segment, and can be changed on the stored crawl', async () => {
  const [site, out] = [await serve(SHOP), scratch()];
  const extract = { price: { css: '.price', required: 'product' } };
  const { summary } = await crawl({ seeds: `${site.url}/`, out, segments: { product: '/p/' }, extract });
  const first = readOutput(out, site);
  expect(first.row('/p/1')).toMatchObject({ segment: 'product', custom: { price: '=19 €' } });
  expect(first.row('/blog/tea')).toMatchObject({ segment: '/blog/*', custom: { price: null } });
  expect(first.row('/p/gone').custom).toEqual({});
  expect(first.row('/p/2').linkScore).toBeGreaterThanOrEqual(first.row('/p/3').linkScore);
  expect(summary.extractions).toEqual([
    { name: 'price', pages: 5, found: 1, failed: 0, required: { pages: 3, missing: 2 } },
  ]);
  expect(summary.findings.find(({ id }) => id === 'extraction-missing')?.examples).toEqual([
    { url: `${site.url}/p/2`, evidence: 'price (css: .price) is not in the HTML' },
    { url: `${site.url}/p/3`, evidence: 'price (css: .price) is empty in the HTML' },
  ]);
  expect(parse(first.read('pages.csv'), { bom: true, columns: true }).map((row) => row['custom.price'])).toContain(
    "'=19 €",
  );
  const answer = await query(out, "select title, custom from pages where custom.price <> ''");
  expect(answer).toEqual([{ title: 'Kettle', custom: { price: '=19 €' } }]);

  const requests = site.requests.length;
  await report(out, { extract: { ...extract, ...AUTHOR }, accept: { id: 'extraction-missing', url: '/p/2' } });
  rmSync(join(out, 'warc'), { recursive: true });
  await expect(report(out, { extract: { h1: { css: 'h1' } } })).rejects.toThrow(/extract\.h1 .*missing from .*warc/);
  await expect(report(out, { segments: {} })).rejects.toThrow(/extract\.price: .*"product"/);
  await report(out);
  const later = readOutput(out, site);
  expect(later.row('/blog/tea').custom).toEqual({ price: null, author: 'Ann' });
  expect(later.pathsOf(({ findings }) => findings.includes('extraction-missing'))).toEqual(['/p/3']);
  expect(site.requests).toHaveLength(requests);
});

test('the release’s crawl takes a config, and a page whose body is gone is not checked', async () => {
  const folder = copyOf('finished');
  const config = scratchFile(
    'rules.yaml',
    'rate: 2\nsegments: { all: / }\nextract: { title: { css: title, required: all } }',
  );
  const { code, stdout } = await botsight(['report', folder, '--config', config]);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/title +found on (\d+) of \1 pages/)]);
  const pages = () => readJsonLines(join(folder, 'pages.jsonl')).filter(({ title }) => title);
  expect(pages().map(({ custom }) => custom.title)).toEqual(pages().map(({ title }) => title));

  for (const name of readdirSync(join(folder, 'warc')).filter((name) => name.startsWith('render')))
    rmSync(join(folder, 'warc', name));
  await report(folder, { extract: { body: { css: 'body', required: true } } });
  const unchecked = pages().filter(({ rendered }) => rendered);
  expect(unchecked).not.toEqual([]);
  for (const { custom, findings } of unchecked) {
    expect(custom).toEqual({});
    expect(findings.filter((id) => id.startsWith('extraction'))).toEqual(['extraction-failed']);
  }
});

test('a rule that one batch gave up is not run on the others, and a bad one sends no request', async () => {
  const [site, out] = [await serve(SHOP), scratch()];
  const options = { seeds: `${site.url}/`, out, render: 'never' } as const;
  await expect(crawl({ ...options, extract: { colour: { css: 'p[[' } } })).rejects.toThrow(/^extract\.colour: /);
  expect(site.requests).toEqual([]);

  await crawl(options);
  const stored = await openStoredCrawl(fileBlobs(out), out);
  const config = { ...stored.plan.config, extract: { slow: { regex: '(.+)+\\0' } } };
  const runaway = { ...stored, plan: { ...stored.plan, config } };
  const givenUp = [];
  await extractBatches(publishedBatches(stored.manifest), 1, (task) => {
    givenUp.push(task.givenUp);
    return extractBatch(runaway, stored.blobs, { ...task, limitMs: 20 });
  });
  expect([givenUp[0], givenUp.at(-1)]).toEqual([[], ['slow']]);
});
