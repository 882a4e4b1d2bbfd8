// Stored crawls written by hand, so that judging can be tested without crawling.

import { fileBlobs } from '../../infra/local/file-blobs.ts';
import { judgeCrawl } from '../../shared/analysis/judge.ts';
import { extractPage } from '../../shared/formats/html/extract.ts';
import { crawlConfigSchema } from '../../shared/model/config.ts';
import { FORMAT_VERSION, KEYS } from '../../shared/store/layout.ts';
import { writeLeg } from '../../shared/store/leg-store.ts';
import { writeJson, writeJsonLines } from '../../shared/store/packing.ts';
import { writeImport } from '../../shared/store/stored-imports.ts';
import { writeList } from '../../shared/store/stored-list.ts';
import { readResults } from '../../shared/store/stored-results.ts';
import { scratch } from './command.ts';
import { html } from './pages.ts';

const ORIGIN = 'https://shop.test';

export const at = (path) => new URL(path, ORIGIN).href;

const recordOf = (path, fields) => ({ url: at(path), role: 'page', agent: 'smartphone', ...fields });

export const factsOf = (markup, path = '/') => extractPage(markup, at(path), { blocks: true });

export const answer = (path, status, fields = {}) =>
  recordOf(path, {
    outcome: 'fetched',
    status,
    mimeType: 'text/html',
    headers: [],
    bytes: 1000,
    capBytes: 2_097_000,
    truncated: false,
    location: null,
    fetchedAt: 0,
    ms: 1,
    body: null,
    ...fields,
  });

export const markup = (path, source, fields = {}) => answer(path, 200, { raw: factsOf(source, path), ...fields });

/** A page with a title and text of its own. */
export const page = (path, body = '', head = '', fields = {}) => markup(path, html(path, body, head), fields);

export const moved = (path, to, status = 301, fields = {}) => answer(path, status, { location: at(to), ...fields });

export const failed = (path, code, fields = {}) => recordOf(path, { outcome: 'failed', code, reason: code, ...fields });

export const skipped = (path, code, fields = {}) => failed(path, code, { outcome: 'skipped', ...fields });

export const blocked = (path, fields = {}) =>
  recordOf(path, { outcome: 'blocked', line: 2, reason: 'Disallowed by line 2', ...fields });

export function sitemap(paths, fields = {}) {
  const entries = paths.map((path) => (typeof path === 'string' ? { loc: at(path) } : path));
  return answer('/sitemap.xml', 200, {
    role: 'sitemap',
    sitemap: { format: 'urlset', entries, problems: [], ...fields },
  });
}

export const rendering = (source, fields = {}) => ({
  render: {
    facts: source === null ? null : factsOf(source),
    incomplete: null,
    redirectTo: null,
    resources: [],
    console: [],
    dom: null,
    screenshot: null,
    ms: 1,
    ...fields,
  },
});

export const onDesktop = (record) => ({ counterpart: { ...record, device: 'desktop' } });

/** Stores the records as a finished crawl of `ORIGIN`, and judges it. */
export async function judge(
  records,
  { config = {}, robots = '', list, unvisited = [], previous, clicks, batchSize = 1000, origin = ORIGIN } = {},
) {
  const folder = scratch();
  const blobs = fileBlobs(folder);
  const seeds = list ? [] : [`${origin}/`];
  const plan = {
    formatVersion: FORMAT_VERSION,
    id: 'test',
    mode: list ? 'list' : 'site',
    config: crawlConfigSchema.parse({ seeds, ...config }),
  };
  const lastBatch = Math.ceil(records.length / batchSize);
  const manifest = {
    ...{
      startedAt: 0,
      endedAt: 1000,
      lastBatch,
      abandoned: [],
      traps: [],
      overflowed: false,
      troubledHosts: [],
      failure: null,
    },
    ...{ scope: [new URL(origin).host], origins: [origin], usage: {} },
  };
  const robotsFile = typeof robots === 'string' ? { state: 'found', body: btoa(robots) } : robots;
  await writeJson(blobs, KEYS.plan, plan);
  await writeJson(blobs, KEYS.manifest, manifest);
  await writeJson(blobs, KEYS.robots(origin), { origin, ...robotsFile });
  await writeJsonLines(blobs, KEYS.unvisited, [unvisited]);
  if (list) await writeList(blobs, list);
  if (clicks) {
    const rows = Object.entries(clicks).map(([path, n]) => ({
      url: at(path),
      clicks: n,
      impressions: 99,
      position: 1,
    }));
    await writeImport(blobs, 'search', { source: 'export', period: null, isCut: false, wholeProperty: null }, rows);
  }
  for (let batch = 1; batch <= lastBatch; batch++) {
    const batched = records.slice((batch - 1) * batchSize, batch * batchSize);
    await writeLeg(blobs, batch, 0, { records: batched, renders: [], requests: [], pending: [] });
  }

  const crawl = { blobs, plan, manifest };
  const summary = await judgeCrawl(crawl, { previous: previous?.crawl });
  const results = await readResults(blobs, folder);
  const [rows, findings] = [await Array.fromAsync(results.rows()), await Array.fromAsync(results.findings())];
  return {
    folder,
    crawl,
    summary,
    rows,
    findings,
    row: (path) => rows.find(({ url }) => url === at(path)),
    read: async (key) => Buffer.from(await blobs.get(key)).toString(),
    /** The paths that have a finding. */
    holders: (id) => pathsOf([...new Set(findings.filter((finding) => finding.id === id).map(({ url }) => url))]),
  };
}

export const pathsOf = (urls) => urls.map((url) => url.replace(ORIGIN, '')).sort();
