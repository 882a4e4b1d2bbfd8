import { listed, quoted } from '../../formats/wording.ts';
import { lostItems } from '../../googlebot/parity.ts';
import { type Audit, comparesDevices, type DevicePage } from '../audit.ts';

const headingsOf = ({ facts }: DevicePage): string[] => facts.headings.map(({ text }) => text).filter(Boolean);

export const mobileFewerHeadings: Audit<'parity'> = {
  id: 'mobile-fewer-headings',
  severity: 'warning',
  title: 'The mobile page lacks headings that the desktop page has',
  rule: 'With `--parity`, the desktop page has more distinct headings than the mobile page. The same number of different ones is fine.',
  why: 'Google understands a page’s structure by the headings of its mobile version.',
  fix: 'Use the same headings on both.',
  applies: comparesDevices,
  check({ mobile, desktop }) {
    const lost = lostItems(headingsOf(desktop), headingsOf(mobile));
    return lost.length > 0 && `Only on desktop: ${listed(lost.map(quoted))}`;
  },
};
