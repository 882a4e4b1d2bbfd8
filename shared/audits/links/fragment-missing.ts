import { namesIn } from '../../formats/html/fragments.ts';
import { listed } from '../../formats/wording.ts';
import { type Audit, renders } from '../audit.ts';

export const fragmentMissing: Audit<'page'> = {
  id: 'fragment-missing',
  severity: 'notice',
  title: 'A link leads to a #fragment that does not exist',
  rule: 'The target page has no `id` or `<a name>` that matches the link’s fragment, before or after rendering. `#`, `#top`, text fragments, routes such as `#/cart` or `#tab=2`, and links that act as buttons are fine. Not checked if the target redirects, was cut at the byte limit, or has scripts that did not all run to the end.',
  why: 'Visitors land at the top of the page, or stay where they are, and Google cannot link to the section.',
  fix: 'Correct the link, or give the section that id.',
  sharedTarget: { noun: 'page', verb: 'linked by a missing fragment' },
  // A script may add any id, so pages whose scripts were not run are not judged. If most are such, finding none says nothing.
  applies: (site) => renders(site) || site.unreadPages.share < 0.5,
  check: ({ url: pageUrl, facts }, site) =>
    facts.fragments?.linked.flatMap((places) => {
      const { url } = places;
      const missing = namesIn(places)
        .filter((name) => site.lacksFragment(url, name))
        .map((name) => `#${name}`);
      if (missing.length === 0) return [];
      if (url === pageUrl) return `Links to ${listed(missing)}, which it does not have`;
      return { evidence: `Links to ${listed(missing)} on ${url}, which has no such id`, target: url };
    }),
};
