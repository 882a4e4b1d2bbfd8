import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { checkRules, compileRule } from '../../../../shared/formats/extraction/compile.ts';
import { mayHaveAttribute, mayHaveElement } from '../../../../shared/formats/extraction/html-tests.ts';
import { Page } from '../../../../shared/formats/extraction/page.ts';
import { RuleRunner } from '../../../../shared/formats/extraction/rule-runner.ts';

const URL = 'https://shop.test/p/1';
const jsonLd = (data) => `<script type="application/ld&#x2B;json">${JSON.stringify(data)}</script>`;
const GRAPH = [
  { '@type': 'WebPage', mentions: { '@type': 'Product', sku: 'other' } },
  { '@type': ['Product', 'Car'], sku: 7, brand: { '@type': 'Brand', name: 'Acme' }, offers: [{ '@id': '#offer' }] },
  { '@type': 'Offer', '@id': '#offer', price: '19.90' },
];
const HTML = `<!doctype html><title>Tea</title><META Name=author content=" Ann &amp; Bo ">
<script src="/gtm.js?id=G-AB12"></script><script type="application/ld+json">{broken</script>
${jsonLd({ '@context': 'https://schema.org', '@graph': GRAPH })}
<template><p class="price">inert</p></template><!-- <p class="price">comment</p> -->
<p class="big price"> 19,90&nbsp;€
  <script>track()</script><s>25</s><br>each<p class="price">second<span id="empty"></span>
<table><tr><th>Weight<td>1 kg</table><a>no link</a><a href="/next">Größe</a><svg viewBox="0 0 1 1"></svg>`;

function find(rule, html = HTML) {
  return new RuleRunner({ rule }, 5000).run([{ url: URL, html, rules: ['rule'] }])[0][0];
}

test.for([
  [{ css: '.price' }, '19,90\u00a0€ 25 each'],
  [{ css: '.none, P.price + p' }, 'second'],
  [{ css: 'meta[name="author"]', attribute: 'Content' }, 'Ann & Bo'],
  [{ css: 'a', attribute: 'href' }, '/next'],
  [{ css: 'svg', attribute: 'viewBox' }, '0 0 1 1'],
  [{ css: 'table > tbody > tr:has(th:contains(Weight)) td' }, '1 kg'],
  [{ css: 'script[src*="gtm.js"]' }, '<script src="/gtm.js?id=G-AB12">'],
  [{ css: 'a:not(.absent)' }, 'no link'],
  [{ css: '#empty' }, ''],
  [{ css: '.absent' }, null],
  [{ xpath: '//meta[@name="author"]/@content' }, 'Ann & Bo'],
  [{ xpath: '//th[text()="Weight"]/following-sibling::td' }, '1 kg'],
  [{ xpath: '//a/@href | //title' }, 'Tea'],
  [{ xpath: '//p[@id="absent"] | //td' }, '1 kg'],
  [{ xpath: '//td[not(@id="absent") and (position() = 1)]' }, '1 kg'],
  [{ xpath: 'id("empty")/../text()' }, 'second'],
  [{ xpath: 'count(//h1[@class="absent"])' }, '0'],
  [{ xpath: 'boolean(//h1)' }, null],
  [{ xpath: 'string(//h1)' }, null],
  [{ regex: 'G-[A-Z0-9]+' }, 'G-AB12'],
  [{ regex: 'id=(UA-\\d+)|id=G-(\\w+)' }, 'AB12'],
  [{ regex: '(?i)<TITLE>(.*?)<' }, 'Tea'],
  [{ regex: 'next">(\\p{L}+)' }, 'Größe'],
  [{ jsonld: 'Product.sku' }, '7'],
  [{ jsonld: 'Car.offers.price' }, '19.90'],
  [{ jsonld: 'Product.brand' }, 'Acme'],
  [{ jsonld: 'Product.offers.@type' }, 'Offer'],
  [{ jsonld: 'WebPage' }, 'WebPage'],
  [{ jsonld: 'Product.gtin' }, null],
] as const)('%j finds %j', ([rule, expected]) => {
  expect(find(rule)).toBe(expected);
});

test.for([
  [{ css: 'p[[' }, 'CSS selector'],
  [{ css: 'p >' }, 'CSS selector'],
  [{ css: 'p::text' }, 'CSS selector'],
  [{ css: 'p:shiny' }, 'shiny'],
  [{ xpath: '//p[' }, 'XPath'],
  [{ xpath: '//p[ends-with(@id, "x")]' }, 'no function ends-with()'],
  [{ xpath: '//p[@id=$id]' }, '$id is not defined'],
  [{ xpath: '//p/svg:path' }, 'svg:path is not defined'],
  [{ regex: '(' }, 'regular expression'],
  [{ jsonld: '$.offers[0].price' }, 'Product.offers.price'],
] as const)('%j is refused by name', ([rule, cause]) => {
  const check = () => checkRules({ good: { css: 'p' }, colour: rule });
  expect(check).toThrow(/^extract\.colour: [^\n]+$/);
  expect(check).toThrow(cause);
});

test('rules that run away are ended and given up, and the others go on', () => {
  const rules = {
    regex: { regex: '(a+)+b' },
    xpath: { xpath: '//i[count(//i[count(//i) > 0]) = 0]' },
    sound: { regex: '<i>' },
  };
  const runner = new RuleRunner(rules, 60);
  const html = `${'a'.repeat(60)}${'<i></i>'.repeat(2000)}`;
  const outcomes = runner.run(Array(4).fill({ url: URL, html, rules: Object.keys(rules) }));
  const [ended, notRun] = [{ failure: 'was ended after 0.06 s' }, { failure: expect.stringContaining('was not run') }];
  expect(outcomes).toEqual([...Array(3).fill([ended, ended, '<i>']), [notRun, notRun, '<i>']]);
  expect(runner.givenUp).toEqual(['regex', 'xpath']);
});

test('a page of any depth can be searched, and a long value is cut with a mark', () => {
  expect(find({ css: 'span' }, `${'<span>'.repeat(20_000)}${'x'.repeat(5000)}`)).toMatch(/^x{1999}…$/);
});

test('no tree is built for a page that cannot match', () => {
  const page = Object.defineProperty(new Page('<p>The author sets the price.', URL), 'tree', {
    get: () => expect.unreachable(),
  });
  for (const rule of [
    { css: 'p.price' },
    { css: 'p > h1' },
    { xpath: '//p/h1[2]' },
    { xpath: '//meta[@name="author"]/@content' },
    { regex: 'x{2}' },
    { jsonld: 'Product' },
  ])
    expect(compileRule(rule)(page)).toBeNull();
});

test('the search that spares a tree never misses an attribute', async () => {
  const spelt = (text) =>
    fc.tuple(
      ...[...text].map((letter) => {
        const code = letter.codePointAt(0);
        return fc.oneof(
          { weight: 12, arbitrary: fc.constant(letter) },
          fc.constantFrom(`&#${code};`, `&#X0${code.toString(16)};`),
        );
      }),
    );
  const around = fc.constantFrom('', 'a', 'x>y ', "it's ", '"', '\u00a0', '\n');
  const tags = fc.tuple(fc.constantFrom('=', ' =\n'), fc.constantFrom('"', "'", ''), around, spelt('og:Zip09'), around);
  const check = fc.property(tags, ([equals, quote, before, letters, after]) => {
    const html = `<p Class${equals}${quote}${before}${letters.join('')}${after}${quote}>`;
    const hasIt = new Page(html, URL).tree.whole
      .descendants()
      .some((node) => node.getAttribute('class')?.includes('og:Zip09'));
    return !hasIt || mayHaveAttribute('class', 'og:Zip09')(html);
  });
  await fc.assert(check, { seed: 1, numRuns: 500 });
});

test('the search that spares a tree never misses an element, even one that has no start tag', async () => {
  const names = 'a B caption col frameset image isindex option P br svg foreignObject table td th title'.split(' ');
  const tags = names.flatMap((name) => [`<${name}>`, `<${name}/>`, `<${name}\r\nid=1>`, `</${name}>`]);
  const check = fc.property(fc.array(fc.constantFrom('text', ...tags)), (pieces) => {
    const html = pieces.join('');
    const elements = new Page(html, URL).tree.whole.descendants().filter(({ nodeType }) => nodeType === 1);
    return elements.every(({ nodeName }) => mayHaveElement(nodeName)(html));
  });
  await fc.assert(check, { seed: 1, numRuns: 2000 });
});
