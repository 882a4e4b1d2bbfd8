import { listed } from '../../formats/wording.ts';
import { type HreflangFault, hreflangProblem } from '../../googlebot/hreflang.ts';
import type { Audit } from '../audit.ts';
import { hreflangOf } from '../site.ts';

const FAULTS: Readonly<Record<HreflangFault, string>> = {
  relative: 'The URL does not start with https:// or http://',
  media: 'The link has a media attribute too',
};

export const hreflangInvalid: Audit<'page'> = {
  id: 'hreflang-invalid',
  severity: 'warning',
  title: 'An hreflang link is not valid',
  rule: 'The value is neither `x-default` nor a two-letter language with an optional script and country, so `en_GB`, `en-UK` and `es-419` fail. Or the URL does not start with `https://` or `http://`, or the link has a `media` attribute.',
  why: 'Google ignores the link, or its region if only that is wrong.',
  fix: 'Use an ISO 639-1 language with an optional ISO 3166-1 region, such as en-GB, or x-default. Give the full URL, and no media attribute.',
  check({ node }) {
    const links = hreflangOf(node);
    if (links.length === 0) return [];
    const ofValues = [...new Set(links.map(({ lang }) => lang))].flatMap((lang) => hreflangProblem(lang) ?? []);
    const ofLinks = Object.entries(FAULTS).flatMap(([fault, words]) => {
      const langs = links.filter((link) => link.fault === fault).map(({ lang }) => lang);
      return langs.length > 0 ? `${words}, for ${listed(langs)}` : [];
    });
    return [...ofValues, ...ofLinks];
  },
};
