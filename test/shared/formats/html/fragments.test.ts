import { expect, test } from 'vitest';
import { extractPage } from '../../../../shared/formats/html/extract.ts';
import { hashOfPlace, namesIn, unpackPlaces } from '../../../../shared/formats/html/fragments.ts';

const URL = 'https://example.com/page';
const linksTo = (...hrefs) => hrefs.map((href) => `<a href="${href}">Go</a>`).join('');

test('ids and named anchors are places, however they are written', () => {
  const html = `<p ID=one><b class="x"id='thé'><i id="a&amp;b"><a name="old"></a><input name=q data-id=7>`;
  const places = unpackPlaces(extractPage(html, URL).fragments.places);
  expect(places.sort()).toEqual(['one', 'thé', 'a&b', 'old'].map(hashOfPlace).sort());
});

test('an id in a comment or in text is no place', () => {
  const html = '<!-- <p id="old"> --><p id="real">Write id="sample" to name it.</p>';
  expect(unpackPlaces(extractPage(html, URL).fragments.places)).toEqual([hashOfPlace('real')]);
});

test('only fragments that need a place, and are not known to have one, are kept', () => {
  const fine = linksTo('#', '#Top', '#0', '#/cart', '#!x', '#tab=2', '#:~:text=tea', '#th%C3%A9', '/page#thé');
  const controls = '<a href="#menu" role="button"></a><a href="#open" onclick="go()"></a>';
  const html = `<p id="thé">${fine}${controls}${linksTo('#gone', '/other#a', '/other#b:~:text=x', '/other#a')}`;
  expect(extractPage(html, URL).fragments.linked.map((places) => ({ ...places, names: namesIn(places) }))).toEqual([
    { url: URL, names: ['gone'] },
    { url: 'https://example.com/other', names: ['a', 'b'] },
  ]);
});
