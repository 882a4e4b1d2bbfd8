// Turns records into the rows of the tables that grow with a crawl's batches.
import type { Site, UrlNode } from '../audits/site.ts';
import type { Fetched, RequestRecord, UrlRecord } from '../model/records.ts';
import type { Signals } from '../model/signals.ts';
import type { Blobs } from '../store/blobs.ts';
import type { Table } from '../store/tables/columns.ts';
import { CAUSES, FINDINGS, HREFLANG, LINKS, PAGES, REQUESTS, RESOURCES, URLS } from '../store/tables/declarations.ts';
import { partKey, type TableParts, writeTableIndex } from '../store/tables/table-files.ts';
import { TableWriter, writeTable } from '../store/tables/table-writer.ts';
import { together, type Writer } from '../store/writers.ts';

const IN_PARTS = [LINKS, RESOURCES, REQUESTS, HREFLANG];

/** One part of each such table. Parts share nothing but URL ids, so any number can be written at once. */
export class TablePart {
  readonly writer: Writer;
  readonly #writers;
  readonly #nodes: Site['nodes'];

  /** Parts are numbered from 0, with no gap. */
  constructor(blobs: Blobs, nodes: Site['nodes'], part: number) {
    this.#nodes = nodes;
    const writerOf = <Row>(table: Table<Row>): TableWriter<Row> =>
      new TableWriter(blobs, table, partKey(table.name, part));
    this.#writers = {
      links: writerOf(LINKS),
      resources: writerOf(RESOURCES),
      requests: writerOf(REQUESTS),
      hreflang: writerOf(HREFLANG),
    };
    this.writer = together(Object.values(this.#writers));
  }

  /** `targets` has the node of each link, where it has one. */
  addUrl(node: UrlNode, record: UrlRecord, signals: Signals | null, targets: readonly (UrlNode | undefined)[]): void {
    const { links, hreflang } = this.#writers;
    signals?.links.forEach(({ url, text, nofollow = signals.nofollow, position }, index) => {
      const to = targets[index];
      links.add({
        source: node.id,
        target: to?.id ?? url,
        text,
        nofollow,
        status: to?.brief?.status ?? null,
        position,
      });
    });
    for (const { lang, url: target } of signals?.hreflang ?? [])
      hreflang.add({ url: node.url, lang, target, declaredIn: 'page' });
    for (const { lang, url: target } of node.sitemapHreflang)
      hreflang.add({ url: node.url, lang, target, declaredIn: 'sitemap' });
    if (record.outcome === 'fetched') this.#addResources(node.id, record);
  }

  addRequest(request: RequestRecord): void {
    this.#writers.requests.add(request);
  }

  #addResources(page: number, { raw, render }: Fetched): void {
    const named = byUrl(raw?.resources, render?.facts?.resources);
    const asked = byUrl(render?.resources);
    const all = render ? byUrl<{ url: string; type: string }>(asked.values(), named.values()) : named;
    for (const { url, type } of all.values()) {
      // A render skips images, which the crawl fetches by themselves.
      const own = asked.get(url);
      const result = own && own.outcome !== 'skipped' ? own : (this.#nodes.get(url)?.result ?? own);
      const alt = named.get(url)?.alt;
      this.#writers.resources.add({ page, url, type, alt, outcome: result?.outcome, status: result?.status });
    }
  }
}

/** Of several with one URL, the last counts. */
function byUrl<Item extends { url: string }>(...lists: (Iterable<Item> | undefined)[]): Map<string, Item> {
  const items = new Map<string, Item>();
  for (const list of lists) for (const item of list ?? []) items.set(item.url, item);
  return items;
}

/** Call it once the pages, the findings, the causes and all parts are written. */
export async function finishTables(
  blobs: Blobs,
  nodes: Iterable<UrlNode>,
  parts: number,
  imported: TableParts,
): Promise<void> {
  await writeTable(blobs, URLS, nodes);
  const inParts = Object.fromEntries(IN_PARTS.map(({ name }) => [name, parts]));
  await writeTableIndex(blobs, {
    [PAGES.name]: 1,
    [FINDINGS.name]: 1,
    [CAUSES.name]: 1,
    [URLS.name]: 1,
    ...inParts,
    ...imported,
  });
}
