// A batch goes out from discover as an order, through one fetch leg and any render legs, and comes back once.
import type { Health, Pace } from '../googlebot/crawl-rate.ts';
import type { HostTrouble } from './host-trouble.ts';
import type { Render, RequestRecord, Role, UrlRecord } from './records.ts';
import type { Usage } from './usage.ts';

/** A URL in the frontier. */
export interface Entry {
  readonly url: string;
  readonly role: Role;
  /** Clicks from a seed by the way it was found. verify works out the shortest. */
  readonly depth: number;
  /** Redirects that led here. */
  readonly hops?: number;
  /** Attempts that have failed. */
  readonly attempts?: number;
  /** It was answered as its host's trouble began, so a cached answer will not do. */
  readonly refresh?: true;
  /** Named by the user, or where such a URL redirects to. */
  readonly seed?: true;
  /** How a sitemap was found, if not from robots.txt or the user. An image or video that was found by a `link` may be a page. */
  readonly via?: 'guess' | 'index' | 'link';
  /** Found only as a facet, or on a look-alike page: the section that it counts towards. See `traps.ts`. */
  readonly suspect?: string;
  /** Which batch of the previous crawl holds its record. */
  readonly previousBatch?: number;
  /** It was left out of the sample, and its template has since proved to change. Its new record replaces the old. */
  readonly supersedes?: true;
}

/** What `--render sample` knows of a template. */
export interface TemplateCounts {
  readonly pages: number;
  readonly rendered: number;
  /** Rendering has changed one of its pages, so all are rendered. */
  readonly changes?: true;
  /** The first and the last batch that left some of its pages unrendered. */
  readonly leftIn?: readonly [number, number];
}

export type Templates = Readonly<Record<string, TemplateCounts>>;

/** The evidence that a section's URLs have no end. See `traps.ts`. */
export interface TrapCounts {
  readonly proofs: number;
  readonly lookAlikes: number;
}

/** A share of one host's budget, held until the batch is back. */
export interface HostShare extends Pace {
  readonly host: string;
  readonly notBefore: number;
  readonly baselineMs: number | null;
  /** Pages that have answered well. Asking for them again tells whether the host is to blame for a failure. */
  readonly goodPages: readonly string[];
  /** The first good page's outline, and that of the last page that stood in for every URL. See `placeholders.ts`. */
  readonly firstOutline?: number;
  readonly placeholder?: number;
  /** How often a `Retry-After` may yet pause the whole host before that is checked. */
  readonly pausesLeft: number;
  /** As the last batch left it: a refusal ends a batch, so a run of them spans several. */
  readonly failuresInARow: number;
}

export interface Order {
  /** Empty for a probe, which only asks whether a host in trouble is back. */
  readonly entries: readonly Entry[];
  /** Null for a batch of URLs outside the scope, which each worker paces by itself. */
  readonly share: HostShare | null;
  readonly scope: readonly string[];
  /** The origins that may be sent the site's credentials. */
  readonly trusted: readonly string[];
  /** When the crawl's time budget ends. */
  readonly endsAt: number;
  readonly templates?: Templates;
}

export interface HostReport extends Health {
  /** When the next request may go, given this leg's last request and any `Retry-After`. */
  readonly notBefore: number;
  /** When the URLs that answered with a `Retry-After` may be asked for again. */
  readonly retryAt?: number;
  /** How often a `Retry-After` paused the whole host. */
  readonly pauses?: number;
  /** First attempts that have failed since a page was last answered well. */
  readonly failuresInARow?: number;
  readonly trouble?: HostTrouble;
  readonly probedWell?: true;
  /** From a leg that began with no good page. */
  readonly firstGoodPage?: { readonly url: string; readonly outline: number };
  /** The outline of the page that the host gives for every URL, if that is its trouble. */
  readonly placeholder?: number;
  /** What to do about a 403, from a host that has yet to answer any page well. */
  readonly wall?: string;
  /** The leg gave up its share while slow requests were open, so its batch needs a share again to be rendered. */
  readonly released?: true;
}

/** One view to render: a record of the fetch leg, or its counterpart. */
export interface RenderTask {
  readonly record: number;
  readonly counterpart: boolean;
}

export interface LegResult {
  readonly records: readonly UrlRecord[];
  readonly renders: readonly (RenderTask & { readonly render: Render })[];
  readonly requests: readonly RequestRecord[];
  /** Entries for the frontier again: to be retried, or not reached. */
  readonly returned: readonly Entry[];
  /** What the next leg must render. The batch is finished when a leg leaves nothing. */
  readonly pending: readonly RenderTask[];
  /** Left out of the sample, unless a later leg finds that their template changes. */
  readonly held?: readonly RenderTask[];
  readonly changingTemplates?: readonly string[];
  /** The size of the batch's renders so far, those of earlier legs included. */
  readonly renderedBytes?: number;
  readonly host: HostReport;
  readonly usage?: Usage;
}

/** A stored leg whose records are parsed as they are walked, which can be done once. */
export type OpenLeg = Omit<LegResult, 'records'> & { readonly records: Iterable<UrlRecord> };

/** Good pages are kept in the small crawl item. */
const MAX_GOOD_PAGE_LENGTH = 300;

/** Keeps the first good page, which is most often the home page, and the latest. */
export function withGoodPage(pages: readonly string[], url: string): readonly string[] {
  const [first] = pages;
  if (url === first || url.length > MAX_GOOD_PAGE_LENGTH) return pages;
  return first ? [first, url] : [url];
}

export function isFinished(legs: readonly OpenLeg[]): boolean {
  return legs.at(-1)?.pending.length === 0;
}

/** A finished batch's records, with their renders in place. */
export function* recordsOf([fetched, ...rendered]: readonly OpenLeg[]): Generator<UrlRecord> {
  const renders = Map.groupBy(
    rendered.flatMap((leg) => leg.renders),
    ({ record }) => record,
  );
  const held = new Set((rendered.at(-1) ?? fetched)?.held?.map(({ record }) => record));
  const unrendered = new Set(rendered.flatMap((leg) => leg.returned.map(({ url }) => url)));
  let index = -1;
  for (const raw of fetched?.records ?? []) {
    index++;
    if (unrendered.size > 0 && unrendered.has(raw.url)) continue;
    const record = renders.get(index)?.reduce(withRender, raw) ?? raw;
    yield held.has(index) && record.outcome === 'fetched' ? { ...record, notSampled: true } : record;
  }
  for (const leg of rendered) yield* leg.records;
}

function withRender(record: UrlRecord, { counterpart, render }: LegResult['renders'][number]): UrlRecord {
  if (record.outcome !== 'fetched') return record;
  if (!counterpart) return { ...record, render };
  return record.counterpart?.outcome === 'fetched'
    ? { ...record, counterpart: { ...record.counterpart, render } }
    : record;
}
