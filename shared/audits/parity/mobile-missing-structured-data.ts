import { listed } from '../../formats/wording.ts';
import { type Audit, comparesDevices, type DevicePage } from '../audit.ts';

const typesOf = ({ facts }: DevicePage): Set<string> => new Set(facts.structuredData.flatMap(({ types }) => types));

export const mobileMissingStructuredData: Audit<'parity'> = {
  id: 'mobile-missing-structured-data',
  severity: 'error',
  title: 'The mobile page lacks structured data that the desktop page has',
  rule: 'With `--parity`, a type of structured data, such as Product, is on the desktop page and not on the mobile page.',
  why: 'Google builds rich results from the mobile page alone.',
  fix: 'Serve the same structured data on both.',
  applies: comparesDevices,
  check({ mobile, desktop }) {
    const lost = [...typesOf(desktop).difference(typesOf(mobile))];
    return lost.length > 0 && `Only on desktop: ${listed(lost)}`;
  },
};
