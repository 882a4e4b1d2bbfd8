import { type Audit, followsLinks } from '../audit.ts';
import { routeOf, whyBroken } from '../route.ts';

/** Cloudflare's stand-in for a mailto: link. It answers 404, but its script restores the address for visitors. */
const OBFUSCATED_EMAIL = '/cdn-cgi/l/email-protection';

export const brokenLink: Audit<'page'> = {
  id: 'broken-link',
  severity: 'error',
  title: 'A page links to a URL that is broken',
  rule: 'The link’s target, after any redirects, answers 4xx or 5xx, gives no response, or redirects in a loop or to nowhere. 401, 403, 407, 429 and certificate faults have audits of their own. Links to other sites are checked only with `--check-external`, and then only 404, 410, a DNS failure, a failed connection and a broken redirect count. Cloudflare’s stand-in for an email link never counts. Not checked with `--list`.',
  why: 'Visitors and Google meet an error where they expected a page.',
  fix: 'Correct or remove the link, or redirect its target to a page that works.',
  sharedTarget: { noun: 'broken URL', verb: 'linked' },
  countsTargets: true,
  applies: followsLinks,
  check: ({ linkedNotIndexable, anchorOf }, { nodes }) =>
    linkedNotIndexable
      .filter(({ url }) => !url.endsWith(OBFUSCATED_EMAIL))
      .flatMap(({ url }) => {
        const fault = whyBroken(routeOf(url, nodes));
        return fault ? [{ evidence: `Links to ${url}, which ${fault}`, target: url, ...anchorOf(url) }] : [];
      }),
};
