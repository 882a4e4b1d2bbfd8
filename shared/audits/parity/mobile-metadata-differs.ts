import { quoted } from '../../formats/wording.ts';
import { wordsOf } from '../../googlebot/parity.ts';
import { type Audit, comparesDevices } from '../audit.ts';

const wordsOnly = (text: string | null): string => wordsOf(text ?? '').join(' ');

export const mobileMetadataDiffers: Audit<'parity'> = {
  id: 'mobile-metadata-differs',
  severity: 'warning',
  title: 'The mobile page has another title or description',
  rule: 'With `--parity`, the desktop page has a title or a description, and the mobile page has none or one with other words. Case, punctuation and numbers are ignored.',
  why: 'Search results are made from the mobile page’s.',
  fix: 'Use the same title and meta description on both.',
  applies: comparesDevices,
  check: ({ mobile, desktop }) =>
    (['title', 'description'] as const).flatMap((field) => {
      const [own, wanted] = [mobile.facts[field], desktop.facts[field]];
      if (!wanted || wordsOnly(own) === wordsOnly(wanted)) return [];
      return [`The ${field} is ${quoted(wanted)} on desktop, and ${own ? quoted(own) : 'missing'} on mobile`];
    }),
};
