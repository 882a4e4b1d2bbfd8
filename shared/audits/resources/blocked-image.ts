import type { Audit } from '../audit.ts';

export const blockedImage: Audit<'page'> = {
  id: 'blocked-image',
  severity: 'notice',
  title: 'robots.txt blocks an image or video of a page',
  rule: 'robots.txt disallows an image of the page for Googlebot-Image, or a video for Googlebot-Video. Not checked with `--no-assets`.',
  why: 'It cannot appear in Google’s image or video results.',
  fix: 'If it should, allow it for Googlebot-Image or Googlebot-Video.',
  sharedTarget: { noun: 'blocked image', verb: 'shown', isAsset: true },
  applies: ({ plan }) => plan.config.assets,
  check: ({ loads }) =>
    loads
      .filter(({ blocked, type }) => blocked && (type === 'image' || type === 'video'))
      .map(({ url }) => ({ evidence: `Shows ${url}, which robots.txt blocks`, target: url })),
};
