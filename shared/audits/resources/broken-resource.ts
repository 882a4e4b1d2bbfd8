import type { Audit } from '../audit.ts';

export const brokenResource: Audit<'page'> = {
  id: 'broken-resource',
  severity: 'warning',
  title: 'A page loads a resource that is broken',
  rule: 'A file that the page loads answers 4xx or 5xx, gives no response, or has a broken redirect. 401, 403, 407 and 429 do not count, nor does a 4xx to a script’s data request. A script, stylesheet or image is also broken if an HTML page comes back in its place. Not checked with `--no-assets`.',
  why: 'A missing script or stylesheet can leave Google with less of the page. A missing image cannot appear in image search.',
  fix: 'Restore the file, or remove the reference to it.',
  sharedTarget: { noun: 'broken resource', verb: 'loaded', isAsset: true },
  applies: ({ plan }) => plan.config.assets,
  check: ({ loads }) =>
    loads.flatMap(({ url, fault }) => (fault ? [{ evidence: `Loads ${url}, which ${fault}`, target: url }] : [])),
};
