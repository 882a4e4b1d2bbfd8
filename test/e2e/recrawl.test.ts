// What a crawl takes over from the previous one when the site answers 304, and what it stores.
import { randomBytes } from 'node:crypto';
import { readdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { crawl } from '../../infra/app/crawl.ts';
import { fileBlobs } from '../../infra/local/file-blobs.ts';
import { readHtml } from '../../shared/store/stored-bodies.ts';
import { openStoredCrawl, readBatches } from '../../shared/store/stored-crawl.ts';
import { readOutput, scratch } from '../support/command.ts';
import { anchors, html } from '../support/pages.ts';
import { serve } from '../support/site.ts';

/** Each page always has the same ETag, and the headers that `headersOf` gives it at the time. */
function serveUnchanging(paths, headersOf = (_path) => ({})) {
  const answer = ({ url, headers }) => {
    const unchanged = headers['if-none-match'] === '"1"';
    // A 304's Content-Type is often only the server's default.
    const own = { etag: '"1"', ...(unchanged && { 'content-type': 'text/plain' }), ...headersOf(url) };
    return { headers: own, ...(unchanged ? { status: 304 } : { body: html(url, anchors(...paths)) }) };
  };
  return serve(Object.fromEntries(['/', ...paths].map((path) => [path, answer])));
}

async function crawlAfter(site, previous) {
  const { out } = await crawl({ seeds: `${site.url}/`, out: scratch(), previous: previous?.out });
  return readOutput(out, site);
}

test("a 304's headers count, and one that is later removed does not linger", async () => {
  const preload = { '/preload': { link: '</a.css>; rel=preload' } };
  let headers = preload;
  const site = await serveUnchanging(['/hidden', '/copy', '/preload'], (path) => headers[path]);
  const first = await crawlAfter(site);
  headers = { ...preload, '/hidden': { 'x-robots-tag': 'noindex' }, '/copy': { link: '</>; rel=canonical' } };
  const second = await crawlAfter(site, first);
  headers = preload;
  const third = await crawlAfter(site, second);

  const unchanged = ({ notModified }) => notModified;
  expect(second.pathsOf(unchanged)).toEqual(['/', '/copy', '/hidden', '/preload']);
  expect(second.row('/hidden')).toMatchObject({ indexable: false, title: '/hidden', contentType: 'text/html' });
  expect(second.row('/copy').canonical).toBe(`${site.url}/`);
  expect(third.pathsOf(unchanged)).toEqual(['/', '/preload']);
  expect(third.pathsOf(({ indexable }) => indexable)).toEqual(['/', '/copy', '/hidden', '/preload']);
});

test('after a crawl whose warc/ is gone, pages are fetched in full, and stored', async () => {
  const site = await serveUnchanging([]);
  const first = await crawlAfter(site);
  rmSync(join(first.out, 'warc'), { recursive: true });
  const { out } = await crawlAfter(site, first);
  expect(site.requests.filter(({ headers }) => headers['if-none-match'])).toEqual([]);

  const stored = await openStoredCrawl(fileBlobs(out), out);
  const page = (await Array.fromAsync(readBatches(stored))).flatMap(({ records }) => records).find(({ raw }) => raw);
  expect(await readHtml(stored.blobs, page)).toContain('<title>/</title>');
});

test('a body that the pages of several batches share is stored once', async () => {
  const image = { headers: { 'content-type': 'image/png' }, body: randomBytes(200_000) };
  const page = (depth) =>
    html(`${depth}`, `<img src="/logo.png?${depth}">${depth < 3 ? anchors(`/${depth + 1}`) : ''}`);
  const { out } = await crawlAfter(
    await serve({
      '/': page(0),
      '/1': page(1),
      '/2': page(2),
      '/3': page(3),
      '/robots.txt': { status: 404 },
      '*': image,
    }),
  );
  const sizes = readdirSync(join(out, 'warc')).map((name) => statSync(join(out, 'warc', name)).size);
  // Two batches that are out at once cannot know of each other's copy.
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(2.5 * image.body.length);
});

test('a large file is kept after a 304, and downloaded again if the earlier crawl no longer has it', async () => {
  const [body, headers] = [randomBytes(300_000), { etag: '"1"', 'content-type': 'application/pdf' }];
  const site = await serve({
    '/': html('Home', anchors('/a.pdf')),
    '/a.pdf': (request) => (request.headers['if-none-match'] ? { status: 304 } : { headers, body }),
  });
  const second = await crawlAfter(site, await crawlAfter(site));
  expect(second.row('/a.pdf')).toMatchObject({ status: 200, bytes: body.length, notModified: true });
  rmSync(join(second.out, 'warc'), { recursive: true });
  const { status, bytes, notModified } = (await crawlAfter(site, second)).row('/a.pdf');
  expect([status, bytes, notModified]).toEqual([200, body.length, undefined]);
});
