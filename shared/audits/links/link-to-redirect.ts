import { COVERAGE } from '../../googlebot/coverage.ts';
import { type Audit, followsLinks } from '../audit.ts';

export const linkToRedirect: Audit<'page'> = {
  id: 'link-to-redirect',
  severity: 'notice',
  title: 'A page links to a redirect',
  rule: 'The link’s target redirects permanently: by 301, 308, a script or a refresh with no delay. Not checked with `--list`.',
  why: 'Each visit by this link costs an extra request.',
  fix: 'Link to the final URL.',
  sharedTarget: { noun: 'redirecting URL', verb: 'linked' },
  applies: followsLinks,
  check: ({ linkedNotIndexable, anchorOf }) =>
    linkedNotIndexable
      .filter(({ coverage, result }) => coverage === COVERAGE.redirect && result?.redirect?.permanent)
      .map(({ url, result }) => ({
        evidence: `Links to ${url}, which has moved to ${result?.redirect?.url}`,
        target: url,
        ...anchorOf(url),
      })),
};
