import { ROBOTS_CAP_BYTES } from '../../googlebot/limits.ts';
import type { Audit } from '../audit.ts';

export const robotsTxtTruncated: Audit<'robots'> = {
  id: 'robots-txt-truncated',
  severity: 'warning',
  title: 'robots.txt is longer than the 500 KiB that Google reads',
  rule: 'The file has 500 KiB (512,000 bytes) or more.',
  why: 'Google ignores every rule and sitemap after that point.',
  fix: 'Shorten it: replace lists of URLs with patterns, or move what is blocked into one folder.',
  check(file) {
    // The download ends at the limit, so a body that fills it is taken to have been cut.
    const body = Buffer.from(file.state === 'unavailable' ? '' : file.body, 'base64');
    if (body.length < ROBOTS_CAP_BYTES) return null;
    const lines = body.toString('latin1', 0, ROBOTS_CAP_BYTES).split(/\r\n?|\n/);
    return `Google stops reading in line ${lines.length}`;
  },
};
