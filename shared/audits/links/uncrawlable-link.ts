import { listed, quoted } from '../../formats/wording.ts';
import { hostOf, resolveUrl } from '../../googlebot/url.ts';
import type { Audit } from '../audit.ts';

export const uncrawlableLink: Audit<'page'> = {
  id: 'uncrawlable-link',
  severity: 'notice',
  title: 'A page has links that Google cannot follow',
  rule: 'The page has a link to `javascript:`, `#/route` or `#!route`, an `<a>` that has no `href` and navigates by `onclick`, a `routerLink` with no `href`, or an `href` on an element such as `<span>`. Links to other hosts are left out.',
  why: 'Google depends on an <a> element whose href is a URL. Script handlers and #/ routes lead it nowhere.',
  fix: 'Where the link leads to a page, give it a real href.',
  check({ url, facts }) {
    // How another site routes its pages is not this one's fault.
    const own = facts.uncrawlableLinks.filter((link) => hostOf(resolveUrl(link, url) ?? url) === hostOf(url));
    return own.length > 0 && listed(own.map(quoted));
  },
};
