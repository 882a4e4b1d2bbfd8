import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { extractPage } from '../../../../shared/formats/html/extract.ts';
import { describeStopped } from '../../../../shared/formats/structured-data/rich-results.ts';
import { FEATURES } from '../../../../shared/googlebot/rich-results/features.ts';

const SITE = 'https://shop.example';
const block = (data, context = 'https://schema.org') =>
  `<script type="application/ld+json">${JSON.stringify({ '@context': context, ...data })}</script>`;
const graph = (...nodes) => block({ '@graph': nodes });
const a = (type, properties = {}) => ({ '@type': type, ...properties });
const ref = (id) => ({ '@id': id });

function judge(html) {
  const { earned = [], stopped = [] } = extractPage(html, `${SITE}/kettle`).richResults ?? {};
  return { earned, invalid: stopped.filter(({ invalid }) => invalid).map(({ reason }) => reason), stopped };
}

const offer = a('Offer', { price: 19.9, priceCurrency: 'EUR' });
const kettle = (properties = {}) => a('Product', { name: 'Kettle', offers: offer, ...properties });
const stars = a('AggregateRating', { ratingValue: '4.5', reviewCount: 12 });
const crumb = (position, item?) => a('ListItem', { position, name: `Step ${position}`, item });

describe('markup that is right earns its results and is not blamed', () => {
  test.each([
    [
      'a product with an image and stars',
      block(kettle({ image: '/k.jpg', aggregateRating: stars })),
      ['Merchant listing', 'Product snippet', 'Review snippet'],
    ],
    [
      'an offer in another block, by a relative id',
      block(kettle({ offers: ref('#offer') })) + block({ ...offer, ...ref(`${SITE}/kettle#offer`) }),
      ['Product snippet'],
    ],
    [
      'a review app that adds to the theme’s product',
      block(kettle(ref('#p'))) + block(a('Product', { ...ref('#p'), aggregateRating: stars })),
      ['Product snippet', 'Review snippet'],
    ],
    [
      'a price in a list of specifications',
      block(
        kettle({
          image: '/k.jpg',
          offers: [a('Offer', { priceSpecification: [{ ...offer, '@type': 'UnitPriceSpecification' }] })],
        }),
      ),
      ['Merchant listing', 'Product snippet'],
    ],
    [
      'variants that take from their group, and one on another page',
      block(
        a('ProductGroup', {
          name: 'Kettle',
          image: '/k.jpg',
          hasVariant: [a('Product', { offers: offer }), a('Product', { url: '/red' })],
        }),
      ),
      ['Merchant listing', 'Product snippet', 'Product variants'],
    ],
    [
      'an SEO plugin’s graph, whose publisher is a business with no address',
      graph(
        a('BlogPosting', { publisher: ref('/#org'), isPartOf: ref('#page') }),
        a('WebPage', { ...ref('#page'), breadcrumb: ref('#trail'), image: ref('#image') }),
        a('ImageObject', { ...ref('#image'), url: '/k.jpg' }),
        a('BreadcrumbList', { ...ref('#trail'), itemListElement: [crumb(1, SITE), crumb(2)] }),
        a(['Store', 'Organization'], { ...ref('/#org'), name: 'Shop' }),
      ),
      ['Article', 'Breadcrumb', 'Organization'],
    ],
    [
      'an author’s archive',
      graph(
        a('ProfilePage', { ...ref('#page'), name: 'Posts' }),
        a('Person', { name: 'Ann', mainEntityOfPage: ref('#page') }),
      ),
      ['Profile page'],
    ],
    ['a home page’s one crumb', block(a('BreadcrumbList', { itemListElement: [crumb(1)] })), []],
    [
      'products that are only referred to',
      graph(
        a('Article', { about: ref('#p'), mentions: a('Product', { name: 'Pot' }) }),
        a('Product', { ...ref('#p'), name: 'Kettle' }),
        a('Product', ref('/pan#p')),
        a('ItemList', { itemListElement: [crumb(1, a('Product', { name: 'Lid' }))] }),
      ),
      ['Article'],
    ],
    [
      'a review of a named product',
      block(
        a('Review', {
          author: 'Ann',
          reviewRating: { ratingValue: '90%' },
          itemReviewed: a('Product', { name: 'Kettle' }),
        }),
      ),
      ['Review snippet'],
    ],
    [
      'a business that rates itself',
      block(a('Dentist', { name: 'Smile', address: 'High St', url: SITE, aggregateRating: stars })),
      ['Local business'],
    ],
    ['an online event', block(a('Event', { name: 'Talk', location: a('VirtualLocation', { url: '/live' }) })), []],
    [
      'another vocabulary',
      `${block(a('Event'), 'https://www.w3.org/ns/activitystreams')}<p typeof="Product"><i typeof="mw:File">`,
      [],
    ],
    [
      'microdata with unclosed items, and a reference',
      `<div itemscope itemtype="http://schema.org/Product" itemref=sale><ul><li itemprop=brand itemscope><span itemprop=name>Acme</span><li itemprop=name>Kettle</ul></div><p id=sale itemprop=offers itemscope><b itemprop=price content="5">€5</b>`,
      ['Product snippet'],
    ],
    [
      'RDFa',
      `<div vocab="https://schema.org/" typeof="Recipe"><h1 property="name">Tea</h1><img property="image" src="/t.jpg"></div>`,
      ['Recipe'],
    ],
  ])('%s', (_, html, earned) => {
    expect(judge(html)).toMatchObject({ earned, invalid: [] });
  });
});

describe('an item that can earn nothing names the property', () => {
  test.each([
    [block({ ...kettle(), '@context': undefined }), '@context is missing'],
    [block(kettle({ name: ' ' })), 'name is missing'],
    [block(kettle({ offers: undefined })), 'one of offers, review or aggregateRating is needed'],
    [block(kettle({ offers: ref('#nowhere') })), 'offers.price is missing'],
    [block(kettle({ offers: { ...offer, price: '$1,299' } })), 'offers.price “$1,299” is not a plain number'],
    [block(a('WebPage', { mainEntity: a('Bakery', { name: 'Buns' }) })), 'address is missing'],
    [
      block(a('MusicEvent', { name: 'Gig', startDate: '5/1/27', location: { address: 'Pier' } })),
      'startDate “5/1/27” is not an ISO 8601 date',
    ],
    [
      block(a('BreadcrumbList', { itemListElement: [crumb(1), crumb(2)] })),
      'itemListElement.item is missing before the last crumb',
    ],
    [
      block(a('Book', { name: 'Tea', aggregateRating: { ...stars, ratingValue: 9 } })),
      expect.stringContaining('aggregateRating.ratingValue “9”'),
    ],
    [
      '<div itemscope itemtype="https://schema.org/Recipe"><b itemprop=name>Tea</b></div><img itemprop=image src=/t.jpg>',
      'image is missing',
    ],
    ['<div typeof="schema:Recipe"><img property="schema:image" src=/t.jpg></div>', 'name is missing'],
  ])('%#', (html, reason) => {
    expect(judge(html)).toMatchObject({ earned: [], invalid: [reason] });
  });
});

test('a result that is stopped is told once for all the items that lack the same', () => {
  expect(judge(graph(kettle(), kettle(), kettle())).stopped.map(describeStopped)).toEqual([
    'Product “Kettle” and 2 more cannot earn Merchant listing: image is missing',
  ]);
});

test('no JSON or markup makes the extractor throw', async () => {
  const key = fc.constantFrom(
    '@id',
    '@type',
    '@graph',
    '@value',
    '@reverse',
    'offers',
    'review',
    'itemReviewed',
    'hasVariant',
    'name',
    'bestRating',
  );
  const { json } = fc.letrec((tie) => ({
    json: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom('Product', 'Review', '#a', null, 1),
      fc.array(tie('json')),
      fc.dictionary(key, tie('json')),
    ),
  }));
  await fc.assert(
    fc.property(json, (value) => void judge(graph(value))),
    { seed: 1, numRuns: 60 },
  );
  const deep = 10_000;
  judge(
    `<script type="application/ld+json">{"@context":"schema.org",${'"a":[{'.repeat(deep)}${'}]'.repeat(deep)}}</script>`,
  );
  judge('<div itemscope itemprop=a itemref=x id=x itemtype="http://schema.org/Product" typeof=Product>'.repeat(deep));
});

test('the manual lists each result with its source', () => {
  const manual = readFileSync(new URL('../../../../docs/rich-results.md', import.meta.url), 'utf8');
  const listed = manual
    .matchAll(/^\| \[(.+?)\]\(.+\/structured-data\/(.+?)\)/gm)
    .map(([, name, page]) => `${name} ${page}`);
  expect(new Set(listed)).toEqual(new Set(FEATURES.map(({ name, source }) => `${name} ${source}`)));
});
