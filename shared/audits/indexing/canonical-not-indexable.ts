import type { Audit } from '../audit.ts';
import { whyNotIndexable } from '../route.ts';

export const canonicalNotIndexable: Audit<'page'> = {
  id: 'canonical-not-indexable',
  severity: 'warning',
  title: 'A page’s canonical cannot be indexed itself',
  rule: 'The page’s canonical is another URL, and that URL is known not to be indexable.',
  why: 'Google disregards such a canonical and chooses its own, or indexes neither URL.',
  fix: 'Point the canonical at the final, indexable URL.',
  check({ url, signals: { canonical } }, { nodes }) {
    const obstacle = canonical && canonical !== url && whyNotIndexable(nodes.get(canonical));
    return obstacle ? { evidence: `The canonical is ${canonical}: ${obstacle}`, target: canonical } : null;
  },
};
