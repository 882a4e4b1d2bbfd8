// What a crawl may cost on a stack.
import type { CrawlConfig } from './config.ts';

/** What the cost benchmark holds a rendered site to, at default settings. */
const USD_PER_MILLION_RENDERED = 12;
const HEADROOM = 10;
/** Starting Chromium and judging cost more than a few pages do. */
const MIN_DEFAULT_USD = 1;

export function maxCostOf({ maxCost, maxPages }: Pick<CrawlConfig, 'maxCost' | 'maxPages'>): number {
  return maxCost ?? Math.max((HEADROOM * USD_PER_MILLION_RENDERED * maxPages) / 1e6, MIN_DEFAULT_USD);
}

/** In cents, or with as many places as a smaller amount needs. */
export function dollars(usd: number): string {
  return `$${usd >= 0.1 ? usd.toFixed(2) : usd.toLocaleString('en', { maximumSignificantDigits: 3 })}`;
}
