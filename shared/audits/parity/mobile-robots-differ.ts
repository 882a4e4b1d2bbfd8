import { type Audit, comparesDevices, type DevicePage } from '../audit.ts';

/** The rules that forbid something outright. */
function bansOf({ signals: { noindex, nofollow, rules } }: DevicePage): string[] {
  const bans = {
    noindex,
    nofollow,
    nosnippet: rules.includes('nosnippet'),
    noimageindex: rules.includes('noimageindex'),
  };
  return Object.entries(bans).flatMap(([rule, applies]) => (applies ? rule : []));
}

export const mobileRobotsDiffer: Audit<'parity'> = {
  id: 'mobile-robots-differ',
  severity: 'error',
  title: 'The mobile page has stricter robots rules',
  rule: 'With `--parity`, the mobile page has `noindex`, `nofollow`, `nosnippet` or `noimageindex`, and the desktop page does not.',
  why: 'Google obeys the mobile page’s rules, whatever the desktop page says.',
  fix: 'Use the same robots meta tag and X-Robots-Tag on both.',
  applies: comparesDevices,
  check({ mobile, desktop }) {
    const stricter = bansOf(mobile).filter((rule) => !bansOf(desktop).includes(rule));
    return stricter.length > 0 && `Only on mobile: ${stricter.join(', ')}`;
  },
};
