import { expect, test } from 'vitest';
import { templateOf } from '../../../functions/fetch/template.ts';
import { extractPage } from '../../../shared/formats/html/extract.ts';
import { crawlConfigSchema } from '../../../shared/model/config.ts';
import { html } from '../../support/pages.ts';

const config = crawlConfigSchema.parse({ segments: { sale: '/shop/sale-' } });

function template(body, path = '/shop/a') {
  const [url, page] = [`https://shop.test${path}`, html(path, body)];
  return templateOf(url, { body: Buffer.from(page), headers: [] }, extractPage(page, url), config);
}

const script = (code) => `<script>${code}</script>`;

test.each([
  ['text and images', '<p>One</p><img src="/1.png">', '<h2>Two data-driven words</h2><img src="/2.png">'],
  ['a nonce', '<script nonce="a">go()</script>', '<script nonce="b">go()</script>'],
  ['a version in a query', '<script src="/a.js?v=17"></script>', '<script src="/a.js?v=4"></script>'],
  ['the values of data', script('x = {"id": 7, "name": "Red tent"}'), script('x = {"id": 85, "name": "A \\"map\\""}')],
  ['the length of a list', script('x = [{a: 1}, {a: 2}]'), script('x = [{a: 3}]')],
  ['JSON-LD', '<script type="application/ld+json">{"a":1}</script>', ''],
])('pages that differ in %s share a template', (_, one, other) => {
  expect(template(one)).toBe(template(other, '/shop/b'));
});

test.each([
  ['a file', '<script src="/1.js"></script>', '<script src="/2.js"></script>'],
  ['code', script('tag.content = "index, follow"'), script('tag.content = "none, really"')],
  ['a missing value', script('x = {"stock": {"sizes": 3}}'), script('x = {"stock": {}}')],
  ['a zero', script('stock = 4'), script('stock = 0')],
  ['a keyword', script('x = {state: "sold_out"}'), script('x = {state: "in_stock"}')],
  ['a robots rule in data', script('x = {robots: "index, follow"}'), script('x = {robots: "noindex, follow"}')],
  ['a robots tag', '<meta name="robots" content="noindex">', ''],
  ['a data attribute', '<div data-reviews>', '<div>'],
  ['a custom element', '<price-box></price-box>', ''],
  ['a handler', '<img onerror="a()">', '<img onerror="b()">'],
])('pages that differ in %s do not', (_, one, other) => {
  expect(template(one)).not.toBe(template(other));
});

test('nor do pages of different segments', () => {
  expect(new Set(['/shop/a', '/blog/a', '/shop/sale-a', '/shop/a/b'].map((path) => template('', path))).size).toBe(4);
});
