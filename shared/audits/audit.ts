import type { Extracted } from '../formats/extraction/rule.ts';
import type { PageFacts } from '../formats/html/facts.ts';
import type { Fetched, UrlRecord } from '../model/records.ts';
import type { Finding, PageRow, Severity } from '../model/results.ts';
import type { RobotsFile } from '../model/robots-file.ts';
import type { Signals } from '../model/signals.ts';
import type { EarlierRow } from './earlier.ts';
import type { ResourceLoad } from './loads.ts';
import type { Route } from './route.ts';
import type { Site, UrlNode, UrlResult } from './site.ts';

/** Any URL in scope. */
export interface UrlSubject {
  readonly url: string;
  readonly node: UrlNode;
  readonly result: UrlResult;
  readonly record: UrlRecord;
  readonly route: Route;
  readonly indexable: boolean;
  readonly row: Omit<PageRow, 'findings'>;
  /** In a comparison, if it was an indexable page then. */
  readonly earlier: EarlierRow | undefined;
}

/** An HTML page that answered 2xx and does not redirect. */
interface PageSubject extends UrlSubject {
  readonly record: UrlRecord & Fetched;
  readonly signals: Signals;
  readonly raw: PageFacts;
  /** Rendered if the page was, else raw. */
  readonly facts: PageFacts;
  /** The URLs that it links to, and that the crawl knows not to be indexable. Few are, of a site's millions of links. */
  readonly linkedNotIndexable: readonly UrlNode[];
  /** How it links to one of those. */
  readonly anchorOf: (url: string) => Anchor;
  readonly loads: readonly ResourceLoad[];
  readonly extracted: Extracted;
}

/** One device's version of a page. */
export interface DevicePage {
  readonly url: string;
  readonly signals: Signals;
  readonly facts: PageFacts;
}

/** A page that was seen whole on both devices. */
export interface ParitySubject {
  readonly mobile: DevicePage;
  readonly desktop: DevicePage;
}

/** How a sitemap stands to the robots.txt files and the other sitemaps. */
export interface SitemapSources {
  /** By the user, a robots.txt or an index, and not just guessed. */
  readonly named: boolean;
  /** The hosts that name it, or name its index. */
  readonly submittedFor: ReadonlySet<string>;
  readonly inIndex: boolean;
}

/** What an audit can be about. */
export interface Subjects {
  readonly url: UrlSubject;
  readonly page: PageSubject;
  readonly parity: ParitySubject;
  readonly sitemap: SitemapSources & { readonly record: UrlRecord };
  readonly robots: RobotsFile;
}

/** What was seen, and the other URL that it rests on, or in `text` the extraction rule. */
type Evidence =
  | string
  | { readonly evidence: string; readonly text: string }
  | ({ readonly evidence: string; readonly target: string } & Anchor);

type Anchor = Pick<Finding, 'text' | 'position'>;

export interface AuditInfo {
  /** Stable: users name it in their config and their scripts. */
  readonly id: string;
  readonly severity: Severity;
  readonly title: string;
  /** Exactly when it fires, with its thresholds, in Markdown. For docs/audits.md, which defines the shared words. */
  readonly rule: string;
  readonly why: string;
  readonly fix: string;
  /** Whether another target on the same URL is a new finding. */
  readonly countsTargets?: true;
  /**
   * Makes each target a cause, in words such as "a broken URL is linked on 3 pages". Without it each segment is one,
   * as suits a target that differs from page to page, such as a canonical.
   */
  readonly sharedTarget?: { readonly noun: string; readonly verb: string; readonly isAsset?: true };
  /** Whether a crawl of only some pages would judge them differently. */
  readonly needsWholeSite?: true;
  /** Whether this crawl saw enough to judge by. */
  readonly applies?: (site: Site) => boolean;
}

export interface Audit<On extends keyof Subjects> extends AuditInfo {
  readonly check: (subject: Subjects[On], site: Site) => Evidence | readonly Evidence[] | null | undefined | false;
}

export const followsLinks = ({ plan }: Site): boolean => plan.mode === 'site';

export const comparesDevices = ({ plan }: Site): boolean => plan.config.parity;

export const comparesCrawls = ({ earlier }: Site): boolean => earlier !== undefined;

export const renders = ({ plan }: Site): boolean => plan.config.render !== 'never';
