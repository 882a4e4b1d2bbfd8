import { plural } from '../../formats/wording.ts';
import type { Audit } from '../audit.ts';

const NEAR_SHARE = 0.9;

export const nearByteCap: Audit<'page'> = {
  id: 'near-byte-cap',
  severity: 'warning',
  title: 'A page is close to Google’s byte limit',
  rule: `The page is not cut, but uses ${NEAR_SHARE * 100}% or more of the byte limit.`,
  why: 'A little more content, and Google will cut it. Google does not say whether its 2 MB are 2,000,000 bytes or 2,097,152.',
  fix: 'Move inline scripts, styles and data URIs into files of their own.',
  check: ({ record: { bytes, capBytes, truncated } }) =>
    !truncated &&
    bytes >= NEAR_SHARE * capBytes &&
    `Uses ${plural(bytes, 'byte')} of the ${plural(capBytes, 'byte')} allowed`,
};
