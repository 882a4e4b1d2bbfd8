import { MANY_PREFETCHES } from '../../model/render-changes.ts';
import { type Audit, renders } from '../audit.ts';

export const manyPrefetches: Audit<'page'> = {
  id: 'many-prefetches',
  severity: 'notice',
  title: 'A page prefetches many other URLs',
  rule: `The page tries to prefetch ${MANY_PREFETCHES} or more URLs while it renders. botsight counts these requests, and does not send them.`,
  why: 'Googlebot runs the same scripts, so these requests can use up crawling that pages need. Some frameworks, such as the Next.js App Router, skip them for Googlebot’s user agent: --as-google shows whether yours does.',
  fix: 'Prefetch on hover only, or not at all in long lists: in Next.js, set prefetch={false} on those links.',
  applies: renders,
  check({ record }) {
    const count = record.render?.prefetches ?? 0;
    return count >= MANY_PREFETCHES && `${count} prefetches while it renders`;
  },
};
