import type { Audit } from '../audit.ts';
import { hasIndexableContent } from '../site.ts';

export const imageAltMissing: Audit<'page'> = {
  id: 'image-alt-missing',
  severity: 'notice',
  title: 'An image has no alt text',
  rule: 'An `<img>` on an indexable page has neither `alt` nor `aria-label`. An empty `alt`, a tracking pixel and an image marked as decoration are fine.',
  why: 'Google Images and screen readers rely on it to tell what the image shows.',
  fix: 'Describe the image in its alt attribute, or write alt="" if it is only decoration.',
  sharedTarget: { noun: 'image', verb: 'shown without alt text', isAsset: true },
  check: ({ facts, node, result }, site) =>
    hasIndexableContent(node, site) &&
    // An older botsight did not tell decoration from content.
    !result.lacksFacts &&
    facts.resources
      .filter(({ alt }) => alt === null)
      .map(({ url }) => ({ evidence: `Shows ${url} with no alt attribute`, target: url })),
};
