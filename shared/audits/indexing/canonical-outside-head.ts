import type { PageFacts } from '../../formats/html/facts.ts';
import type { Audit } from '../audit.ts';

/** Since 15.2, Next.js sends the metadata of a dynamic page after its head, unless the bot is one that runs no scripts. */
const STREAMED_BY_NEXT =
  ', because Next.js streams its metadata. Set htmlLimitedBots: /.*/ in next.config, and it is sent in the head';

function causeOf({ headEndedBy, resources }: PageFacts): string {
  if (headEndedBy) return `, because ${headEndedBy === '#text' ? 'text' : `<${headEndedBy}>`} ends the head early`;
  return resources.some(({ url }) => url.includes('/_next/static/')) ? STREAMED_BY_NEXT : '';
}

export const canonicalOutsideHead: Audit<'page'> = {
  id: 'canonical-outside-head',
  severity: 'warning',
  title: 'A canonical link is outside the head',
  rule: 'A canonical link is in the body of the raw or the rendered page, and the same URL is not also declared in the head or a `Link` header.',
  why: 'Google reads a canonical only in the head, which ends at the first element that does not belong there.',
  fix: 'Move the link into the head, ahead of any image, frame or text. If Next.js streams it, set htmlLimitedBots.',
  check({ raw, facts, signals }) {
    const views: Record<string, PageFacts> =
      facts === raw ? { HTML: raw } : { 'raw HTML': raw, 'rendered page': facts };
    return Object.entries(views).flatMap(([view, page]) => {
      const stray = page.canonicals.find(({ url, inHead }) => !inHead && !signals.declaredCanonicals.includes(url));
      return stray ? [`In the ${view}, the canonical ${stray.url} is in the body${causeOf(page)}`] : [];
    });
  },
};
