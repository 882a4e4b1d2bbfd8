// The facts that stages store. Audits judge these and nothing else.
import type { HeaderList } from '../formats/headers.ts';
import type { PageFacts, PastCut } from '../formats/html/facts.ts';
import type { Sitemap } from '../formats/sitemap/sitemap.ts';
import type { Agent, Device } from '../googlebot/crawlers.ts';

/** Why a URL is wanted. `resource` is a stylesheet, a script or anything that a render asked for. */
export type Role = 'page' | 'resource' | 'image' | 'video' | 'robots' | 'sitemap' | 'external';

export interface ByteRange {
  readonly offset: number;
  readonly length: number;
}

/** One WARC record. */
export interface BodyRef extends ByteRange {
  readonly key: string;
}

export type FailureCode =
  | 'dns'
  | 'connect'
  | 'timeout'
  | 'reset'
  | 'tls-incomplete-chain'
  | 'tls-expired'
  | 'tls-hostname'
  | 'tls-untrusted'
  | 'tls'
  | 'bad-encoding'
  | 'bad-response'
  | 'private-address'
  /** The proxy could not be reached, or refused. The site was not asked. */
  | 'proxy'
  /** The response came, and botsight failed while reading it. */
  | 'unreadable'
  /** Not requested, because a host outside the scope has sent a long `Retry-After`. */
  | 'paused'
  /** A firewall answered with a test for human visitors. */
  | 'challenged'
  | 'robots-unavailable'
  | 'worker-died';

export type SkipCode =
  | 'max-pages'
  | 'max-depth'
  | 'max-time'
  | 'max-cost'
  | 'stopped'
  /** The page was fetched, and the crawl ended before it was rendered. */
  | 'awaits-render'
  /** The crawl ended while the URL's host was down, or walled by a firewall. */
  | 'host-down'
  | 'host-walled'
  | 'excluded'
  | 'nofollow'
  | 'trap'
  | 'look-alike'
  | 'no-assets'
  | 'third-party'
  | 'redirect-limit'
  | 'url-too-long'
  | 'feed'
  /** Requests that Google's renderer does not make, or that would count as a visit: images, fonts, analytics. */
  | 'not-rendered';

export interface Failed {
  readonly outcome: 'failed';
  readonly code: FailureCode;
  readonly reason: string;
}

export interface Blocked {
  readonly outcome: 'blocked';
  /** The deciding line of robots.txt. */
  readonly line: number | null;
  readonly reason: string;
}

export interface Skipped {
  readonly outcome: 'skipped';
  readonly code: SkipCode;
  readonly reason: string;
  /** What the response said, for a page that `awaits-render`. It is shown, and not judged. */
  readonly response?: Pick<Fetched, 'status' | 'mimeType' | 'bytes'> & Pick<PageFacts, 'title' | 'description'>;
}

export type NoResponse = Failed | Blocked | Skipped;

/** One request that a page made while it was rendered. */
export interface RenderResource {
  readonly url: string;
  readonly type: 'script' | 'stylesheet' | 'xhr' | 'frame' | 'image' | 'media' | 'font' | 'other';
  readonly outcome: 'fetched' | NoResponse['outcome'];
  readonly status?: number;
  readonly truncated?: true;
  /** Of the response, if a plain GET would ask for the same. A recrawl tells by it whether the render still stands. */
  readonly digest?: string;
  readonly code?: SkipCode;
  readonly reason?: string;
}

export interface ConsoleMessage {
  readonly level: 'log' | 'info' | 'warning' | 'error';
  readonly text: string;
}

export interface Render {
  /** Null when the page was stuck and gave no DOM: the raw HTML stands. */
  readonly facts: PageFacts | null;
  /** Why the render ended before the page had settled, if it did. */
  readonly incomplete: string | null;
  /** Where a script sent the browser. */
  readonly redirectTo: string | null;
  readonly resources: readonly RenderResource[];
  /** How many URLs the page wanted to prefetch, if any. None of them was requested. */
  readonly prefetches?: number;
  readonly console: readonly ConsoleMessage[];
  /** How many more messages there were, if any. */
  readonly consoleOmitted?: number;
  readonly dom: BodyRef | null;
  /** A PNG, when the URL is being inspected. */
  readonly screenshot: BodyRef | null;
  readonly ms: number;
  /** It is the previous crawl's, since neither the page nor anything that it loaded has changed. */
  readonly reused?: true;
}

export interface Fetched {
  readonly outcome: 'fetched';
  readonly status: number;
  /** In lower case, without parameters. */
  readonly mimeType: string | null;
  /** The type says HTML and the bytes do not, as when PHP serves a script or an image. */
  readonly mislabelledAsHtml?: true;
  /** Only those that bear on crawling and indexing. The WARC record has the rest. */
  readonly headers: HeaderList;
  /** Body bytes kept, after decompression. */
  readonly bytes: number;
  /** How many the cap allowed. */
  readonly capBytes: number;
  readonly truncated: boolean;
  /** The target of an HTTP redirect. Null also when a redirect names no usable one. */
  readonly location: string | null;
  /** A fault that was worked round, such as a wrong Content-Encoding. */
  readonly warning?: string;
  readonly fetchedAt: number;
  readonly ms: number;
  /** Null for a resource that a render took from the cache: the batch that requested it holds the bytes. */
  readonly body: BodyRef | null;
  /** The answer was 304, and every other field is the previous crawl's. */
  readonly notModified?: true;
  /** For an HTML page with a 2xx status. */
  readonly raw?: PageFacts;
  /** The `Set-Cookie` values of a page that is to be rendered. Never in a crawl with credentials. */
  readonly cookies?: readonly string[];
  readonly render?: Render;
  /** With `--render sample`, for a page with scripts. */
  readonly template?: string;
  /** Left unrendered, because rendering changed nothing on a sample of its template. */
  readonly notSampled?: true;
  readonly pastCut?: PastCut;
  readonly sitemap?: Sitemap;
}

/** The same page for the other device, at the end of its redirects. `device` says which side this one is. */
export type Counterpart = { readonly url: string; readonly device: Device } & (Fetched | NoResponse);

/**
 * What became of one URL. A URL can have several: one that a render fetched, or that was skipped at first, may be
 * crawled as a page later. An `external` record describes the end of the link's redirects.
 */
export type UrlRecord = {
  readonly url: string;
  readonly role: Role;
  readonly agent: Agent;
  readonly counterpart?: Counterpart;
  /** As in its entry. */
  readonly supersedes?: true;
} & (Fetched | NoResponse);

/** One request that was really sent, retries included. */
export interface RequestRecord {
  readonly url: string;
  readonly role: Role;
  readonly agent: Agent;
  readonly purpose: 'discovery' | 'refresh';
  readonly at: number;
  readonly ms: number;
  /** The HTTP status, or why there was none. */
  readonly status: number | FailureCode;
  readonly mimeType: string | null;
  /** As downloaded, before decompression. */
  readonly bytes: number;
}
