// May this URL enter the frontier? robots.txt and the page budget are asked later, when its turn comes.

import { MAX_REDIRECT_HOPS } from '../../shared/googlebot/limits.ts';
import type { Entry } from '../../shared/model/batch.ts';
import type { Plan } from '../../shared/model/plan.ts';
import { MAX_KNOWN_URLS, skipped } from '../../shared/model/policy.ts';
import type { NoResponse, SkipCode } from '../../shared/model/records.ts';
import { assetFilter, urlFilter } from '../../shared/model/url-filter.ts';
import type { CrawlState } from '../../shared/pipeline/state.ts';
import type { Frontier } from './frontier.ts';
import { NO_REQUEST, queueOf } from './queues.ts';
import type { Scope } from './scope.ts';
import type { Seen } from './seen.ts';
import type { Traps } from './traps.ts';

type State = Pick<CrawlState, 'overflowed'> & { readonly counts: Pick<CrawlState['counts'], 'known'> };
type Needs = Readonly<{ plan: Plan; scope: Scope; seen: Seen; frontier: Frontier; traps: Traps }>;

const MAX_URL_LENGTH = 8192;

export const looksLikeSitemap = (url: string): boolean => /\.(xml|gz|txt|rss)(\?|$)/i.test(url);

export class Admission {
  readonly #state: State;
  readonly #parts: Needs;
  readonly #isPageWanted: (url: string) => boolean;
  readonly #isAssetWanted: (url: string) => boolean;

  constructor(state: State, parts: Needs) {
    this.#state = state;
    this.#parts = parts;
    this.#isPageWanted = urlFilter(parts.plan.config);
    this.#isAssetWanted = assetFilter(parts.plan.config);
  }

  /** Returns whether it was queued. `refused` is a reason that only the link's page knows, such as nofollow. */
  admit(entry: Entry, refused?: SkipCode): boolean {
    const { seen, scope } = this.#parts;
    if (seen.urls.has(entry.url) || !scope.has(entry.url)) return false;
    const skip = refused ?? this.#skipCodeOf(entry);
    if (skip) this.skipForNow(entry, skip);
    const pages = entry.suspect ? seen.suspects : seen.urls;
    const isNew = !skip && this.#hasRoom() && (entry.role === 'page' ? pages : seen.assets).add(entry.url);
    if (isNew) this.#enqueue(entry);
    return isNew;
  }

  admitSitemap(entry: Omit<Entry, 'role' | 'depth'>): void {
    const { seen } = this.#parts;
    const { url, hops = 0 } = entry;
    if (hops > MAX_REDIRECT_HOPS || url.length > MAX_URL_LENGTH || !this.#hasRoom()) return;
    // A missing sitemap often redirects to the home page, which must not be requested again.
    if (hops > 0 && seen.urls.has(url) && !looksLikeSitemap(url)) return;
    if (!seen.sitemaps.add(url)) return;
    // A link to it is then no page to crawl.
    if (looksLikeSitemap(url)) seen.urls.add(url);
    this.#enqueue({ ...entry, role: 'sitemap', depth: 0 });
  }

  admitExternal(url: string): void {
    if (url.length <= MAX_URL_LENGTH && this.#hasRoom() && this.#parts.seen.externals.add(url))
      this.#enqueue({ url, role: 'external', depth: 1 });
  }

  /** Records why a URL gets no request. */
  reject({ url, role, depth }: Entry, noResponse: NoResponse): void {
    this.#parts.frontier.add(NO_REQUEST, { url: url.slice(0, MAX_URL_LENGTH + 1), role, depth, noResponse });
  }

  /** A skip is not final: the URL is queued after all if it is found again without the reason. */
  skipForNow(entry: Entry, code: SkipCode): void {
    const { seen, traps } = this.#parts;
    if (!this.#hasRoom() || !seen.skipped.add(entry.url)) return;
    if (code === 'trap' && entry.suspect) traps.noteCut(entry.suspect);
    this.#state.counts.known++;
    this.reject(entry, skipped(code));
  }

  #enqueue(entry: Entry): void {
    this.#state.counts.known++;
    this.#parts.frontier.add(queueOf(this.#parts, entry, 'new'), entry);
  }

  #hasRoom(): boolean {
    this.#state.overflowed ||= this.#state.counts.known >= MAX_KNOWN_URLS;
    return !this.#state.overflowed;
  }

  #skipCodeOf(entry: Entry): SkipCode | undefined {
    const { url, role, depth, hops = 0, seed } = entry;
    const { plan, traps } = this.#parts;
    if (url.length > MAX_URL_LENGTH) return 'url-too-long';
    if (hops > MAX_REDIRECT_HOPS) return 'redirect-limit';
    if (seed) return undefined;
    if (role !== 'page' && !plan.config.assets) return 'no-assets';
    if (role !== 'page') return this.#isAssetWanted(url) ? undefined : 'excluded';
    if (!this.#isPageWanted(url)) return 'excluded';
    if (depth > (plan.config.maxDepth ?? Infinity)) return 'max-depth';
    return traps.cutOf(entry);
  }
}
