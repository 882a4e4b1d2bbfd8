import type { Audit } from '../audit.ts';

export const truncatedResource: Audit<'page'> = {
  id: 'truncated-resource',
  severity: 'error',
  title: 'A script, stylesheet or data that a page needs is cut at the byte limit',
  rule: 'A script, a stylesheet or a data request of the page is longer than the byte limit. Each such file is one finding.',
  why: 'Each resource has a 2 MB limit of its own, counted after decompression. A script that is cut usually does not run at all.',
  fix: 'Split the file into parts below 2 MB.',
  sharedTarget: { noun: 'cut resource', verb: 'loaded', isAsset: true },
  check: ({ loads }) =>
    loads
      .filter(({ truncated, affectsRendering }) => truncated && affectsRendering)
      .map(({ url }) => ({ evidence: `Loads ${url}, which is cut`, target: url })),
};
