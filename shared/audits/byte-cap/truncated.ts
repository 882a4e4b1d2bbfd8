import type { PastCut } from '../../formats/html/facts.ts';
import { listed, plural, shortened } from '../../formats/wording.ts';
import type { Audit } from '../audit.ts';

function describeLoss(pastCut: PastCut): string {
  const { complete, linkCount, links, structuredData, canonical, words, headings = [], tags = [] } = pastCut;
  const losses = [
    words > 0 && plural(words, 'word'),
    linkCount > 0 && `${plural(linkCount, 'link')} (${listed(links, linkCount)})`,
    structuredData.length > 0 && `structured data (${listed(structuredData)})`,
    canonical && `the canonical (${canonical})`,
    headings.length > 0 && plural(headings.length, 'heading'),
    ...[...Map.groupBy(tags, ({ kind }) => kind)].map(
      ([kind, lost]) => `${plural(lost.length, `${kind} tag`)} (${listed(lost.map(({ value }) => shortened(value)))})`,
    ),
  ].filter(Boolean);
  const lost = losses.join('; ') || 'no text, link or structured data';
  return complete ? `Past the cut: ${lost}` : `In the first part of what lies past the cut: ${lost}`;
}

export const truncated: Audit<'url'> = {
  id: 'truncated',
  severity: 'error',
  title: 'A page is cut at Google’s byte limit',
  rule: 'An HTML page, a text file or a PDF is longer than the byte limit. For Googlebot that is 2,097,152 bytes after decompression, headers included, or 64 MB for a PDF.',
  why: 'Google stops at 2 MB, or 64 MB for a PDF, and indexes what it has as if that were all. Search Console gives no warning.',
  fix: 'Move inline scripts, styles and data URIs into files of their own, split the page, or put what matters first.',
  check({ record }) {
    if (record.outcome !== 'fetched' || !record.truncated || record.role !== 'page') return null;
    // Google takes nothing from an archive or an installer, whole or cut.
    if (!record.raw && record.mimeType !== 'application/pdf' && !record.mimeType?.startsWith('text/')) return null;
    const cut = `Cut after ${plural(record.bytes, 'byte')}`;
    return record.pastCut ? `${cut}. ${describeLoss(record.pastCut)}` : cut;
  },
};
