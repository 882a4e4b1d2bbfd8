import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { inferredSegmentOf, inferSegments, MAX_INFERRED_SEGMENTS } from '../../../shared/analysis/segments/infer.ts';
import { assignSegments } from '../../../shared/analysis/segments/segments.ts';
import { countBy } from '../../../shared/model/counts.ts';

const absolute = (path: string): string => new URL(path, 'https://www.shop.example').href;
const word = (number: number): string =>
  (number + 20_000).toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[+digit] as string);
const times = (count: number, path: (word: string, number: number) => string | string[]): string[] =>
  Array.from({ length: count }, (_, number) => path(word(number), number)).flat();

function segmentsOf(paths: readonly string[]) {
  const urls = paths.map(absolute);
  const inferred = inferSegments(urls);
  return countBy(urls, (url) => inferredSegmentOf(inferred, url));
}

test.for<[string, string[], Record<string, number>]>([
  ['languages', ['/', '/en/product/x', '/de/product/y'], { '/': 1, '/*/product/*': 2 }],
  ['a default language', ['/product/x', '/de/product/y', '/de/', '/'], { '/': 2, '*/product/*': 2 }],
  ['a folder that only looks like one', ['/go/a', '/go/b', '/about'], { '/go/*': 2, '/*': 1 }],
  [
    'the same products in many languages',
    ['en', 'de', 'fr', 'pt-br', 'it', 'nl'].flatMap((lang) => times(30, (name) => `/${lang}/product/${name}`)),
    { '/*/product/*': 180 },
  ],
  [
    'a blog’s dates',
    [
      '/blog',
      ...times(60, (name, n) => `/blog/${2020 + (n % 4)}/0${1 + (n % 9)}/${name}`),
      '/blog/2021/',
      '/blog/page/2',
    ],
    { '/blog/*': 63 },
  ],
  [
    'WordPress',
    [
      ...['/', '/page/2/', '/about/', '/contact-us/', '/2024/', '/2024/03/', '/author/ann/'],
      ...times(40, (name, n) => [
        `/${2023 + (n % 2)}/03/1${n % 9}/${name}/`,
        `/2023/03/10/${word(0)}/?replytocom=${n}`,
      ]),
      ...times(4, (name) => [
        `/tag/${name}/`,
        `/category/${name}/`,
        ...times(6, (_, n) => `/category/${name}/page/${n}/`),
      ]),
    ],
    { '/': 2, '/*': 2, '/20*/*': 82, '/author/*': 1, '/tag/*': 4, '/category/*': 28 },
  ],
  [
    'a shop with facets',
    [
      ...times(50, (name, n) => [`/product/${name}-${n}`, `/product/${name}-${n}/reviews`]),
      ...times(3, (name) => times(20, (colour) => `/category/${name}?colour=${colour}`)),
      ...times(9, (name) => `/search?q=${name}`),
    ],
    { '/product/*': 50, '/product/*/reviews': 50, '/category/*': 60, '/search?q=*': 9 },
  ],
  ['products under their categories', times(40, (_, n) => `/${word(n % 4)}/p/${n}`), { '/*/p/*': 40 }],
  ['many folders of one kind', times(400, (name, n) => `/brands/${word(n % 40)}/${name}`), { '/brands/*': 400 }],
  [
    'a manual in versions',
    ['15', '16', 'current'].flatMap((version) =>
      times(20, (name) => [`/docs/${version}/guide/${name}.html`, `/docs/${version}/api/x${name}.html`]),
    ),
    { '/docs/*/guide/*': 60, '/docs/*/api/*': 60 },
  ],
  [
    'a flat manual',
    times(30, (name) => [`/sql-${name}.html`, `/catalog-pg-${name}.html`, `/${name}.html`]),
    { '/sql-*': 30, '/catalog-*': 30, '/*': 30 },
  ],
  ['a flat blog', times(50, (name) => `/how-to-brew-${name}-tea/`), { '/*': 50 }],
  [
    'pages chosen by their query',
    times(20, (name, n) => [
      `/index.php?route=product&id=${n}`,
      `/index.php?route=category&path=${name}`,
      `/forum/viewtopic.php?t=${n}`,
      `/?p=${n}`,
    ]),
    { '/index.php?route=product*': 20, '/index.php?route=category*': 20, '/forum/viewtopic.php?t=*': 20, '/?p=*': 20 },
  ],
  [
    'several hosts',
    times(6, (name) => [`/p/${name}`, `https://de.shop.example/p/${name}`, `https://blog.shop.example/${name}`]),
    { '/p/*': 12, 'blog.shop.example/*': 6 },
  ],
])('infers the segments of %s', ([, paths, expected]) => {
  expect(segmentsOf(paths)).toEqual(expected);
});

test('any site has few segments, whatever the order of its URLs', async () => {
  const part = fc.nat(90).map(word);
  const url = fc
    .tuple(fc.nat(70), fc.array(part, { maxLength: 4 }))
    .map(([host, parts]) => `//h${host % 9 ? 0 : host}.example/${parts.join('/')}`);
  const check = fc.property(fc.array(url, { minLength: 300, maxLength: 600 }), (paths) => {
    const segments = segmentsOf(paths);
    expect(Object.keys(segments).length).toBeLessThanOrEqual(MAX_INFERRED_SEGMENTS);
    expect(segmentsOf(paths.toReversed())).toEqual(segments);
  });
  await fc.assert(check, { seed: 1, numRuns: 5 });
});

test('the config’s first match wins, and the other pages get inferred patterns', () => {
  const urls = ['/thé/sale', '/thé/1', 'https://blog.shop.example/a', '/help/a', '/logo.png'].map(absolute);
  const config = { sale: ['*/sale$'], tea: ['/coffee/', '/thé/'], blog: ['https://blog.shop.example/'] };
  const { names, numbers } = assignSegments(config, 5, Uint32Array.of(0, 1, 2, 3), (id) => urls[id] as string);
  expect(Array.from(numbers, (number) => names[number])).toEqual(['sale', 'tea', 'blog', '/help/*', 'assets']);
});
