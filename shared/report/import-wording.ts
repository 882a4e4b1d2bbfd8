// Search Console's data in words, the same wherever it is shown.
import { count, percent, plural } from '../formats/wording.ts';
import type { IndexingSummary, SearchSummary } from '../model/imports.ts';

export const SEARCH_CUT = 'Google cut this list at its limit, so the clicks of other pages are unknown.';
export const NEVER_FOUND = 'URLs with impressions that the crawl never found';
export const LEFT_OUT = 'Indexable, but not crawled or not chosen by Google';

export function describeTraffic({ period, urls, clicks, impressions }: SearchSummary): string {
  const days = period ? `, ${period.from} to ${period.to}` : '';
  return `${plural(clicks, 'click')} and ${plural(impressions, 'impression')} on ${plural(urls, 'URL')}${days}`;
}

export function describeAgreement({ urls, compared, agreed }: IndexingSummary): string {
  const agreement =
    compared > 0
      ? `botsight agrees on ${count(agreed)} of the ${count(compared)} that can be compared (${percent(agreed, compared)})`
      : 'None can be compared with the crawl';
  return `${plural(urls, 'URL')}. ${agreement}.`;
}
