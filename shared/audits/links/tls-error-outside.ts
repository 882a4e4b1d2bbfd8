import { type Audit, followsLinks } from '../audit.ts';
import { isTlsFault } from '../route.ts';

export const tlsErrorOutside: Audit<'page'> = {
  id: 'tls-error-outside',
  severity: 'notice',
  title: 'A page links to another site whose TLS certificate is not valid',
  rule: 'With `--check-external`, a link leads to another site whose certificate cannot be verified, or with which no secure connection can be made.',
  why: 'The target could not be checked. Browsers repair an incomplete chain, but warn visitors of any other fault.',
  fix: 'Tell the site’s owner, or link elsewhere.',
  sharedTarget: { noun: 'outside URL', verb: 'linked' },
  applies: (site) => followsLinks(site) && site.plan.config.checkExternal,
  check: ({ linkedNotIndexable, anchorOf }) =>
    linkedNotIndexable.flatMap(({ url, result }) =>
      result?.role === 'external' && isTlsFault(result)
        ? [{ evidence: `Links to ${url}: ${result.reason}`, target: url, ...anchorOf(url) }]
        : [],
    ),
};
