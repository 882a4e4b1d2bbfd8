import { type Audit, comparesDevices } from '../audit.ts';
import { whyNotComparable } from '../versions.ts';

export const parityUnchecked: Audit<'page'> = {
  id: 'parity-unchecked',
  severity: 'notice',
  title: 'A page could not be compared on both devices',
  rule: 'With `--parity`, the second device’s request failed, was skipped or answered with a server error. Or one of the renders did not finish, or a resource failed on one device only. The page’s content is then not compared.',
  why: 'One of its versions gave no answer or did not finish rendering, so a difference would go unseen.',
  fix: 'Crawl it again, or look at it with botsight inspect.',
  applies: comparesDevices,
  check: ({ record }) => whyNotComparable(record),
};
