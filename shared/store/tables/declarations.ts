// A crawl's tables. The Parquet files, the CSV files, the SQL views and docs/query.md all come from here.
// A new column goes last, since programs read CSV files by position.
import type { LinkPosition } from '../../formats/html/facts.ts';
import type { Cause } from '../../model/causes.ts';
import type { RequestRecord } from '../../model/records.ts';
import type { Finding, PageRow } from '../../model/results.ts';
import type { Table, TableOf } from './columns.ts';
import { IMPORTED_COLUMNS, INDEXING, SEARCH, VISITS } from './imported.ts';

export const PAGES: TableOf<PageRow & { readonly responseMs?: number }> = {
  name: 'pages',
  rowForEach: 'known URL in scope, assets included',
  columns: {
    url: { type: 'text', meaning: 'Absolute, normalised, without fragment' },
    kind: { type: 'text', meaning: '`page`, or `asset` for images, media, stylesheets, scripts and frames' },
    outcome: { type: 'text', meaning: '`fetched` (any HTTP status), `blocked` (robots.txt), `failed` or `skipped`' },
    reason: { type: 'text', meaning: 'Why it was blocked, failed or was skipped' },
    status: { type: 'integer', meaning: 'The HTTP status' },
    contentType: { type: 'text', meaning: 'Such as `text/html`' },
    bytes: { type: 'integer', meaning: 'Body bytes kept, after decompression' },
    truncated: { type: 'boolean', meaning: 'Whether the byte cap cut the body' },
    notModified: {
      type: 'boolean',
      meaning: "Whether it answered 304, so that the other columns are the previous crawl's",
      value: (row) => row.notModified ?? false,
      inCsv: false,
    },
    depth: { type: 'integer', meaning: 'Fewest clicks from a seed by followed links. Null if none lead there' },
    notFollowed: {
      type: 'boolean',
      meaning: 'Whether only `nofollow` links lead there',
      value: (row) => row.notFollowed ?? false,
      inCsv: false,
    },
    inlinks: { type: 'integer', meaning: 'Other pages that link here, `nofollow` included' },
    inSitemap: { type: 'boolean', meaning: 'Whether a sitemap lists it' },
    source: {
      type: 'text',
      meaning: 'Why it is known: `seed`, `link`, `redirect`, `sitemap`, `resource`, `annotation` or `previous`',
    },
    redirectTo: { type: 'text', meaning: 'The target of an HTTP, refresh or script redirect' },
    title: { type: 'text', meaning: 'The title' },
    description: { type: 'text', meaning: 'The meta description' },
    canonical: { type: 'text', meaning: 'The declared canonical, if it is in the head or a header and has no rival' },
    words: { type: 'integer', meaning: 'Words in the main text' },
    rendered: { type: 'boolean', meaning: 'Whether Chromium ran' },
    notSampled: {
      type: 'boolean',
      meaning: 'Whether `--render sample` left it unrendered, so that the rendering audits did not check it',
      value: (row) => row.notSampled ?? false,
      inCsv: false,
    },
    renderReused: {
      type: 'boolean',
      meaning: "Whether its render is the previous crawl's, because the page and all that it loads are unchanged",
      value: (row) => row.renderReused ?? false,
      inCsv: false,
    },
    indexable: { type: 'boolean', meaning: 'Whether nothing on the site keeps it out of the index' },
    coverage: { type: 'text', meaning: "The verdict's reason, in Search Console's words" },
    findings: { type: 'texts', meaning: 'The ids of its findings, worst first, without accepted ones' },
    h1: { type: 'text', meaning: 'The first H1' },
    lang: { type: 'text', meaning: 'The language that `<html lang>` declares' },
    robots: { type: 'texts', meaning: 'The rules of its robots tags and headers that apply, such as `nosnippet`' },
    schemaTypes: { type: 'texts', meaning: 'The types of its structured data' },
    hreflang: { type: 'texts', meaning: 'The languages that its hreflang links name, in the page or in a sitemap' },
    responseMs: { type: 'real', meaning: 'How long its response took. Not in `pages.jsonl`' },
    segment: { type: 'text', meaning: 'From the config, or else a URL pattern such as `/*/product/*`, or `assets`' },
    linkScore: { type: 'real', meaning: 'Internal PageRank, from 0 to 100 for the strongest page' },
    custom: { type: 'textsByName', meaning: 'What each extraction rule found, as in `custom.price`', inCsv: false },
    richResults: { type: 'texts', meaning: 'The rich results that its structured data qualifies for' },
    richResultsStopped: {
      type: 'texts',
      meaning: 'Each rich result that it cannot earn, and the property that stops it',
    },
    blockedFor: { type: 'texts', meaning: 'The other crawlers that robots.txt keeps from it, such as `gptbot`' },
    ...IMPORTED_COLUMNS,
  },
};

interface LinkRow {
  readonly source: number;
  readonly target: number | string;
  readonly text: string;
  readonly nofollow: boolean;
  readonly status: number | null;
  readonly position: LinkPosition | undefined;
}

export const LINKS: TableOf<LinkRow> = {
  name: 'links',
  rowForEach: 'page and URL that it links to, outside ones too',
  groupRows: 50_000,
  // Functions, since looking fields up by name would take much of the time that millions of links need.
  columns: {
    source: { type: 'urlId', meaning: 'The page that holds the link', value: (row) => row.source },
    target: { type: 'urlIdOrText', meaning: 'Where it points', value: (row) => row.target },
    text: {
      type: 'text',
      meaning: "The anchor text, else the title attribute, else an image's alt text",
      value: (row) => row.text,
      required: true,
    },
    nofollow: {
      type: 'boolean',
      meaning: 'Whether the page, or each of its links to the target, says `nofollow`, `ugc` or `sponsored`',
      value: (row) => row.nofollow,
      required: true,
    },
    status: { type: 'integer', meaning: "The target's HTTP status. Null if it gave none", value: (row) => row.status },
    position: {
      type: 'text',
      meaning: '`content`, `navigation`, `header`, `footer` or `aside`. Of several links, one in the content counts',
      value: (row) => row.position,
    },
  },
};

export const FINDINGS: TableOf<Finding> = {
  name: 'findings',
  rowForEach: 'finding',
  columns: {
    id: { type: 'text', meaning: 'The audit, such as `broken-link`' },
    severity: { type: 'text', meaning: '`error`, `warning` or `notice`' },
    url: { type: 'text', meaning: 'The page, sitemap or robots.txt that has it' },
    target: { type: 'text', meaning: "The other URL that it rests on, such as a broken link's" },
    evidence: { type: 'text', meaning: 'What was seen' },
    accepted: {
      type: 'boolean',
      meaning: 'Whether the config accepts it, so that it counts nowhere',
      value: (row) => row.accepted ?? false,
    },
    cause: { type: 'text', meaning: 'Its row in `causes`. An accepted finding is not counted there' },
    text: { type: 'text', meaning: "A link's anchor text, or an extraction rule's name" },
    position: { type: 'text', meaning: "A link's position, as in `links`" },
  },
};

export const CAUSES: TableOf<Cause> = {
  name: 'causes',
  rowForEach: "thing to mend: an audit's findings that share a target, or else a segment",
  columns: {
    rank: { type: 'integer', meaning: 'From 1: by severity, then `clicks`, `googlebotHits`, `linkScore` and `urls`' },
    cause: { type: 'text', meaning: 'Its id, which is the `cause` of its rows in `findings`' },
    id: { type: 'text', meaning: 'The audit, such as `broken-link`' },
    severity: { type: 'text', meaning: '`error`, `warning` or `notice`' },
    target: { type: 'text', meaning: 'The URL that its findings share, if they are grouped by one' },
    segment: { type: 'text', meaning: 'Otherwise their segment. A sitemap or robots.txt has neither' },
    urls: { type: 'integer', meaning: 'How many URLs have it' },
    position: { type: 'text', meaning: 'For a link, where most of those pages have it' },
    urlsWithPosition: { type: 'integer', meaning: 'How many have it there' },
    text: { type: 'text', meaning: "The link's anchor text on the example, or the extraction rule's name" },
    clicks: { type: 'real', meaning: 'The sum over its URLs, after importing Search Console data' },
    googlebotHits: { type: 'real', meaning: 'The same, after importing logs' },
    linkScore: { type: 'real', meaning: 'The sum of the link scores of its URLs' },
    example: { type: 'text', meaning: 'One of its URLs' },
    evidence: { type: 'text', meaning: 'What was seen there' },
  },
};

interface ResourceRow {
  readonly page: number;
  readonly url: string;
  readonly type: string;
  readonly alt: string | null | undefined;
  readonly outcome: string | undefined;
  readonly status: number | null | undefined;
}

export const RESOURCES: TableOf<ResourceRow> = {
  name: 'resources',
  rowForEach: 'page and resource that its markup names or its render asked for',
  groupRows: 50_000,
  columns: {
    page: { type: 'urlId', meaning: 'The page that needs it' },
    url: { type: 'text', meaning: 'The resource' },
    type: { type: 'text', meaning: 'Such as `script`, `stylesheet`, `image`, `frame` or `xhr`' },
    alt: { type: 'text', meaning: "An image's alt text" },
    missingAlt: {
      type: 'boolean',
      meaning: 'Whether it is an `<img>` with no alt attribute',
      value: ({ alt }) => alt === null,
    },
    outcome: { type: 'text', meaning: 'As in `pages`. Null if the crawl did not try it' },
    status: { type: 'integer', meaning: 'Its HTTP status' },
  },
};

export const REQUESTS: Table<RequestRecord> = {
  name: 'requests',
  rowForEach: 'request that was sent, retries included',
  columns: {
    url: { type: 'text', meaning: 'What was asked for' },
    role: { type: 'text', meaning: '`page`, `resource`, `image`, `video`, `robots`, `sitemap` or `external`' },
    agent: { type: 'text', meaning: 'The crawler in whose name it was sent' },
    purpose: { type: 'text', meaning: '`discovery`, or `refresh` for a URL that the previous crawl had' },
    sentAt: { type: 'time', meaning: 'When it was sent, in UTC', value: (row) => row.at },
    responseMs: { type: 'real', meaning: 'How long it took', value: (row) => row.ms },
    status: {
      type: 'integer',
      meaning: 'The HTTP status',
      value: ({ status }) => (typeof status === 'number' ? status : null),
    },
    failure: {
      type: 'text',
      meaning: 'Why there was none, such as `timeout` or `dns`',
      value: ({ status }) => (typeof status === 'string' ? status : null),
    },
    contentType: { type: 'text', meaning: 'Such as `text/html`', value: (row) => row.mimeType },
    bytes: { type: 'integer', meaning: 'As downloaded, before decompression' },
  },
};

export const HREFLANG: TableOf<Record<'url' | 'lang' | 'target' | 'declaredIn', string>> = {
  name: 'hreflang',
  rowForEach: 'page and language version that it names',
  columns: {
    url: { type: 'text', meaning: 'The page' },
    lang: { type: 'text', meaning: 'Such as `de-AT` or `x-default`' },
    target: { type: 'text', meaning: 'The version in that language' },
    declaredIn: { type: 'text', meaning: '`page` for its head or its headers, or `sitemap`' },
  },
};

/** What the ids in other files stand for. SQL shows URLs in their place, so users do not meet this table. */
export const URLS: TableOf<{ readonly id: number; readonly url: string }> = {
  name: 'urls',
  rowForEach: 'URL that has an id',
  columns: {
    id: { type: 'integer', meaning: 'Its id in this crawl', required: true },
    url: { type: 'text', meaning: 'The URL', required: true },
  },
};

/** What `query` offers. One that has no files is empty. */
export const TABLES: readonly Table[] = [
  PAGES,
  LINKS,
  FINDINGS,
  CAUSES,
  RESOURCES,
  REQUESTS,
  HREFLANG,
  SEARCH,
  INDEXING,
  VISITS,
];
