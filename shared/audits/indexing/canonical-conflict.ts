import { listed } from '../../formats/wording.ts';
import type { Audit } from '../audit.ts';

export const canonicalConflict: Audit<'page'> = {
  id: 'canonical-conflict',
  severity: 'warning',
  title: 'A page declares different canonicals',
  rule: 'The page’s head and `Link` headers name more than one URL as the canonical.',
  why: 'Google then ignores them all.',
  fix: 'Declare one canonical, in the head or in a Link header.',
  check: ({ signals: { declaredCanonicals } }) =>
    declaredCanonicals.length > 1 && `Declares ${listed(declaredCanonicals)}`,
};
