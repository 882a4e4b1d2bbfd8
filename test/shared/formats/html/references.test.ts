import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolverFor } from '../../../../shared/formats/html/references.ts';
import { resolveUrl } from '../../../../shared/googlebot/url.ts';

test('a reference resolves as the URL parser has it, whether or not it is plain', async () => {
  const piece = fc.constantFrom(
    ...'/ / / a B-1 x.html . .. ../ ../ _ # ? %2e : \\ é http://shop.test //'.split(' '),
    ' ',
  );
  const reference = fc.array(piece, { maxLength: 6 }).map((pieces) => pieces.join(''));
  const base = fc.constantFrom('http://shop.test/', 'http://shop.test/a/b.html?q=/x/', 'https://other.test:8/%7e/');
  const hostMap = fc.constantFrom(undefined, { 'shop.test': 'http://localhost:3000' });
  await fc.assert(
    fc.property(reference, base, hostMap, (href, url, map) => {
      expect(resolverFor(url, map)(href)).toBe(resolveUrl(href, url, map));
    }),
    { seed: 1, numRuns: 5000 },
  );
});
