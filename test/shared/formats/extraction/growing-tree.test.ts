import * as fc from 'fast-check';
import { Parser } from 'parse5';
import { expect, test, vi } from 'vitest';
import { compileRule } from '../../../../shared/formats/extraction/compile.ts';
import { Page } from '../../../../shared/formats/extraction/page.ts';

const URL = 'https://shop.test/';
const SELECTORS = 'p|b|head|title|td|table|form|div p|b > p|b p|div > p|p + p|.x|body.x p, td|[id]|svg title';
const PATHS =
  '//p //p/text() //b/p //@id //form //head /html/body/* //*[@class="x"]/@id //p[last()] //p/.. //div[p]/@id';
const RULES = [
  ...SELECTORS.split('|').map((css) => ({ css })),
  ...['p:last-child', 'div:has(p)', 'p < div'].map((css) => ({ css, attribute: 'id' })),
  ...['*', 'p', 'b > p', 'div > p', 'body', '.x'].map((css) => ({ css, attribute: 'id' })),
  ...PATHS.split(' ').map((xpath) => ({ xpath })),
].map((rule) => ({ rule, match: compileRule(rule) }));

const tagOf = (...names) => fc.constantFrom(...names.flatMap((name) => [`<${name} id=#>`, `</${name}>`]));
const piece = fc.oneof(
  { weight: 20, arbitrary: tagOf('p', 'b', 'div', 'a', 'table', 'td', 'form', 'span') },
  { weight: 3, arbitrary: tagOf('head', 'title', 'template', 'svg', 'select', 'li', 'nobr') },
  { weight: 1, arbitrary: tagOf('html', 'body', 'body class="x" title=">"', 'frameset') },
  { weight: 6, arbitrary: fc.constantFrom('text #', '<p class=x id=#>', '<meta id=#>', '&amp;😀\r\n') },
  { weight: 6, arbitrary: fc.nat(300).map((length) => `<!--${' '.repeat(length)}-->`) },
);

test('a rule finds in part of a page what it finds in the whole, however the tags are nested', async () => {
  const check = fc.property(fc.array(piece, { maxLength: 60, size: 'max' }), (pieces) => {
    const html = pieces.map((text, index) => text.replace('#', `n${index}`)).join('');
    const whole = new Page(html, URL);
    expect(whole.tree.whole.nodeName).toBe('#document');
    const found = (pageFor) => RULES.map(({ rule, match }) => [rule, match(pageFor())]);
    expect(found(() => new Page(html, URL))).toEqual(found(() => whole));
  });
  await fc.assert(check, { seed: 1, numRuns: 1000 });
});

test.for([
  [{ css: 'h1' }, 'Tea'],
  [{ css: 'html', attribute: 'lang' }, 'en'],
  [{ xpath: '//div[@class="price"]/text()' }, '5'],
] as const)('%j leaves the rest of a long page unparsed', ([rule, expected]) => {
  using startTags = vi.spyOn(Parser.prototype, 'onStartTag');
  const html = `<html lang=en><body><main><h1>Tea</h1><div class=price>5</div>${'<p>More'.repeat(5000)}`;
  expect(compileRule(rule)(new Page(html, URL))).toBe(expected);
  expect(startTags.mock.calls.length).toSatisfy((count) => count > 0 && count < 100);
});

const GAP = `<!--${' '.repeat(3000)}-->`;

test.for([
  [{ css: 'head' }, `<head></head>${GAP}<title>Late</title>`, 'Late'],
  [
    { css: '[class]', attribute: 'class' },
    `<p class=first><script>s="<body class="+c</script>${GAP}<body onload="a>b${'b'.repeat(900)}" class=late>`,
    'late',
  ],
  [{ xpath: '//meta[@itemprop="price"]/@content*100' }, '<meta itemprop=price content=12.5>', '1250'],
  [{ xpath: '//span[@class="n"]-1' }, '<span class=n>3</span>', '2'],
  [{ xpath: '//h1[@id="t"]or//h2' }, '<h2>Tea</h2>', 'true'],
] as const)('%j is not answered from too little of the page', ([rule, html, expected]) => {
  expect(compileRule(rule)(new Page(html, URL))).toBe(expected);
});
