import { listed } from '../../formats/wording.ts';
import type { Audit } from '../audit.ts';
import { hreflangOf } from '../site.ts';

export const hreflangOutsideHead: Audit<'page'> = {
  id: 'hreflang-outside-head',
  severity: 'warning',
  title: 'An hreflang link is outside the head',
  rule: 'An hreflang link is in the body, and the same URL is not also named in the head, a header or a sitemap.',
  why: 'Google reads hreflang links only in the head, which ends at the first element that does not belong there.',
  fix: 'Move the links into the head, ahead of any image, frame or text.',
  check({ facts, node }) {
    const stray = facts.hreflang.filter(
      ({ url, inHead }) => !inHead && !hreflangOf(node).some((read) => read.url === url),
    );
    return stray.length > 0 && `In the body: ${listed(stray.map(({ lang }) => lang))}`;
  },
};
