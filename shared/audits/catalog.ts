import type { Severity } from '../model/results.ts';
import { type Audit, type AuditInfo, renders, type Subjects } from './audit.ts';
import { nearByteCap } from './byte-cap/near-byte-cap.ts';
import { truncated } from './byte-cap/truncated.ts';
import { truncatedResource } from './byte-cap/truncated-resource.ts';
import { descriptionDuplicate } from './content/description-duplicate.ts';
import { descriptionMissing } from './content/description-missing.ts';
import { h1Missing } from './content/h1-missing.ts';
import { imageAltMissing } from './content/image-alt-missing.ts';
import { richResultInvalid } from './content/rich-result-invalid.ts';
import { structuredDataInvalid } from './content/structured-data-invalid.ts';
import { titleDuplicate } from './content/title-duplicate.ts';
import { titleLong } from './content/title-long.ts';
import { titleMissing } from './content/title-missing.ts';
import { viewportMissing } from './content/viewport-missing.ts';
import { extractionFailed } from './extraction/extraction-failed.ts';
import { extractionMissing } from './extraction/extraction-missing.ts';
import { hreflangInvalid } from './hreflang/hreflang-invalid.ts';
import { hreflangNoReturn } from './hreflang/hreflang-no-return.ts';
import { hreflangNoSelf } from './hreflang/hreflang-no-self.ts';
import { hreflangNotIndexable } from './hreflang/hreflang-not-indexable.ts';
import { hreflangOutsideHead } from './hreflang/hreflang-outside-head.ts';
import { blockedByRobots } from './indexing/blocked-by-robots.ts';
import { canonicalConflict } from './indexing/canonical-conflict.ts';
import { canonicalNotDuplicate } from './indexing/canonical-not-duplicate.ts';
import { canonicalNotIndexable } from './indexing/canonical-not-indexable.ts';
import { canonicalOffSite } from './indexing/canonical-off-site.ts';
import { canonicalOutsideHead } from './indexing/canonical-outside-head.ts';
import { duplicateContent } from './indexing/duplicate-content.ts';
import { nearDuplicate } from './indexing/near-duplicate.ts';
import { noindex } from './indexing/noindex.ts';
import { nosnippet } from './indexing/nosnippet.ts';
import { robotsTxtLine } from './indexing/robots-txt-line.ts';
import { robotsTxtTruncated } from './indexing/robots-txt-truncated.ts';
import { robotsTxtUnavailable } from './indexing/robots-txt-unavailable.ts';
import { soft404 } from './indexing/soft-404.ts';
import { brokenLink } from './links/broken-link.ts';
import { deepPage } from './links/deep-page.ts';
import { fragmentMissing } from './links/fragment-missing.ts';
import { linkToRedirect } from './links/link-to-redirect.ts';
import { orphan } from './links/orphan.ts';
import { tlsErrorOutside } from './links/tls-error-outside.ts';
import { uncrawlableLink } from './links/uncrawlable-link.ts';
import { mobileFewerHeadings } from './parity/mobile-fewer-headings.ts';
import { mobileFewerImages } from './parity/mobile-fewer-images.ts';
import { mobileMetadataDiffers } from './parity/mobile-metadata-differs.ts';
import { mobileMissingLinks } from './parity/mobile-missing-links.ts';
import { mobileMissingStructuredData } from './parity/mobile-missing-structured-data.ts';
import { mobileMissingText } from './parity/mobile-missing-text.ts';
import { mobileRobotsDiffer } from './parity/mobile-robots-differ.ts';
import { mobileUnavailable } from './parity/mobile-unavailable.ts';
import { parityUnchecked } from './parity/parity-unchecked.ts';
import { clientSideRedirect } from './redirects/client-side-redirect.ts';
import { redirectChain } from './redirects/redirect-chain.ts';
import { redirectError } from './redirects/redirect-error.ts';
import { redirectLoop } from './redirects/redirect-loop.ts';
import { redirectMismatch } from './redirects/redirect-mismatch.ts';
import { temporaryRedirect } from './redirects/temporary-redirect.ts';
import { markupLost } from './regressions/markup-lost.ts';
import { noLongerIndexable } from './regressions/no-longer-indexable.ts';
import { contentNeedsJavascript } from './rendering/content-needs-javascript.ts';
import { linksNeedJavascript } from './rendering/links-need-javascript.ts';
import { manyPrefetches } from './rendering/many-prefetches.ts';
import { renderIncomplete } from './rendering/render-incomplete.ts';
import { renderingRemovesContent } from './rendering/rendering-removes-content.ts';
import { scriptChangesCanonical } from './rendering/script-changes-canonical.ts';
import { scriptError } from './rendering/script-error.ts';
import { scriptRemovesNoindex } from './rendering/script-removes-noindex.ts';
import { blockedImage } from './resources/blocked-image.ts';
import { blockedResource } from './resources/blocked-resource.ts';
import { brokenResource } from './resources/broken-resource.ts';
import { mixedContent } from './resources/mixed-content.ts';
import { missingFromSitemap } from './sitemaps/missing-from-sitemap.ts';
import { sitemapInvalid } from './sitemaps/sitemap-invalid.ts';
import { sitemapUnreadable } from './sitemaps/sitemap-unreadable.ts';
import { sitemapUrlNotIndexable } from './sitemaps/sitemap-url-not-indexable.ts';
import { accessDenied } from './status/access-denied.ts';
import { fetchFailed } from './status/fetch-failed.ts';
import { malformedResponse } from './status/malformed-response.ts';
import { seedNotIndexable } from './status/seed-not-indexable.ts';
import { serverError } from './status/server-error.ts';
import { tlsError } from './status/tls-error.ts';
import { trafficAtRisk } from './traffic/traffic-at-risk.ts';
import { trafficFewLinks } from './traffic/traffic-few-links.ts';

/** Every audit, by what it looks at. docs/audits.md is generated from this. */
export const CATALOG: { readonly [On in keyof Subjects]: readonly Audit<On>[] } = {
  url: [
    noLongerIndexable,
    trafficAtRisk,
    serverError,
    fetchFailed,
    tlsError,
    accessDenied,
    seedNotIndexable,
    malformedResponse,
    redirectLoop,
    redirectError,
    redirectChain,
    temporaryRedirect,
    clientSideRedirect,
    redirectMismatch,
    orphan,
    truncated,
    blockedByRobots,
    soft404,
    canonicalOffSite,
    duplicateContent,
    nearDuplicate,
    titleDuplicate,
    descriptionDuplicate,
    sitemapUrlNotIndexable,
    mobileUnavailable,
  ],
  page: [
    markupLost,
    brokenLink,
    linkToRedirect,
    tlsErrorOutside,
    fragmentMissing,
    uncrawlableLink,
    deepPage,
    trafficFewLinks,
    brokenResource,
    blockedResource,
    blockedImage,
    mixedContent,
    nearByteCap,
    truncatedResource,
    noindex,
    nosnippet,
    canonicalOutsideHead,
    canonicalConflict,
    canonicalNotIndexable,
    canonicalNotDuplicate,
    hreflangNoReturn,
    hreflangNotIndexable,
    hreflangInvalid,
    hreflangNoSelf,
    hreflangOutsideHead,
    missingFromSitemap,
    titleMissing,
    titleLong,
    descriptionMissing,
    h1Missing,
    imageAltMissing,
    viewportMissing,
    structuredDataInvalid,
    extractionMissing,
    extractionFailed,
    richResultInvalid,
    renderIncomplete,
    scriptError,
    renderingRemovesContent,
    contentNeedsJavascript,
    linksNeedJavascript,
    manyPrefetches,
    scriptRemovesNoindex,
    scriptChangesCanonical,
    parityUnchecked,
  ],
  sitemap: [sitemapUnreadable, sitemapInvalid],
  robots: [robotsTxtUnavailable, robotsTxtTruncated, robotsTxtLine],
  parity: [
    mobileMissingText,
    mobileMissingLinks,
    mobileMissingStructuredData,
    mobileFewerHeadings,
    mobileFewerImages,
    mobileMetadataDiffers,
    mobileRobotsDiffer,
  ],
};

export const AUDITS_BY_ID: ReadonlyMap<string, AuditInfo> = new Map(
  Object.values<readonly AuditInfo[]>(CATALOG)
    .flat()
    .map((audit) => [audit.id, audit]),
);

/** Whether an audit can tell nothing of a page that was not rendered. */
export const isRenderAudit = (id: string): boolean => AUDITS_BY_ID.get(id)?.applies === renders;

/** Worst first. */
export const SEVERITIES: readonly Severity[] = ['error', 'warning', 'notice'];

/** Whether a finding with this id is at least as bad as `failOn`. */
export function failsGate(id: string, failOn: Severity): boolean {
  return SEVERITIES.indexOf(AUDITS_BY_ID.get(id)?.severity ?? 'notice') <= SEVERITIES.indexOf(failOn);
}
