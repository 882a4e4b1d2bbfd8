import { type Audit, followsLinks } from '../audit.ts';

const MAX_CLICKS = 5;

export const deepPage: Audit<'page'> = {
  id: 'deep-page',
  severity: 'notice',
  title: 'A page is many clicks from the start',
  rule: `The shortest path of followed links from a start URL to an indexable page takes more than ${MAX_CLICKS} clicks. A redirect is no click. Not checked with \`--list\`.`,
  why: 'Google crawls deep pages less often, and takes them to matter less.',
  fix: 'Link to it from a hub or category page, if it matters.',
  needsWholeSite: true,
  applies: followsLinks,
  check: ({ node: { depth }, indexable }) =>
    indexable && depth !== null && depth > MAX_CLICKS && `The shortest way takes ${depth} clicks`,
};
