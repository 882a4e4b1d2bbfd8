import type { SitemapSources } from '../audits/audit.ts';
import type { RowNode } from '../audits/site.ts';
import { viewRecordOf } from '../audits/views.ts';
import type { Finding, PageRow, ViewRecord } from '../model/results.ts';
import { signalsOf } from '../model/signals.ts';
import type { Blobs } from '../store/blobs.ts';
import { linkMapper } from '../store/link-mapper.ts';
import { type OpenBatch, readPublished, readUnvisited, type StoredCrawl } from '../store/stored-crawl.ts';
import { onlyRun, type Run, RunWriter } from './compact/sorted-runs.ts';
import { audit, examineUrl } from './examine.ts';
import { withExtracted } from './extraction.ts';
import { nodesOf } from './index/nodes.ts';
import { PartFiles } from './part-files.ts';
import { type SiteData, siteOf } from './site-view.ts';
import { UNNAMED } from './sitemap-sources.ts';

/** All that is concluded of one URL. */
export interface JudgedUrl {
  readonly row: PageRow;
  /** Accepted ones too. Worst first. */
  readonly findings: readonly Finding[];
  readonly views: ViewRecord | null;
  readonly responseMs?: number;
}

export interface Audited {
  readonly runs: readonly Run<JudgedUrl>[];
  /** Those of each robots.txt and sitemap, which have no row. */
  readonly otherFindings: readonly (readonly Finding[])[];
}

interface AuditOptions {
  readonly site: SiteData;
  /** The folder of the blobs that last only until the results are written. */
  readonly scratch: string;
  /** Null where only rows and findings are wanted, as for a comparison. */
  readonly files: { readonly linksCsv: boolean } | null;
}

export interface Part extends AuditOptions {
  /** From 0. */
  readonly number: number;
  readonly batches: readonly number[];
  /** The last part also takes the URLs that got no request. */
  readonly isLast: boolean;
  readonly sitemaps: ReadonlyMap<string, SitemapSources>;
}

/** URLs and links, since each link can have a finding. */
const MAX_HELD = 100_000;

export async function auditPart(crawl: StoredCrawl, out: Blobs, part: Part): Promise<Audited> {
  const { index } = part.site;
  const site = siteOf(crawl.plan, part.site);
  const isSmall = part.number === 0 && part.isLast && index.count + index.links <= MAX_HELD;
  const judged = isSmall ? onlyRun<JudgedUrl>() : new RunWriter<JudgedUrl>(out, `${part.scratch}rows-${part.number}-`);
  const files = part.files && new PartFiles(out, { ...part, ...part.files, index, nodes: site.nodes });
  const targetsOf = linkMapper(nodesOf(index).getAll);
  const otherFindings: Finding[][] = [];

  async function* batches(): AsyncGenerator<OpenBatch> {
    yield* readPublished(crawl, part.batches);
    if (part.isLast) yield* readUnvisited(crawl);
  }

  try {
    let [lastBatch, recordNumber] = [-1, 0];
    for await (const { batch, requests, ...opened } of batches()) {
      // The unvisited URLs come in many groups, which all have one batch number.
      if (batch !== lastBatch) [lastBatch, recordNumber] = [batch, (index.firstRecords[batch] as number) - 1];
      const { records, extractedFrom } = await withExtracted(crawl, { batch, records: opened.records });
      for (const record of records) {
        recordNumber++;
        const { url } = record;
        const node = site.nodes.get(url) as RowNode;
        const rowNumber = index.rowNumbers[node.id];
        if (rowNumber && index.records[node.id] === recordNumber) {
          const signals = record.outcome === 'fetched' ? signalsOf(url, record, crawl.plan, record.agent) : null;
          const subject = {
            node,
            record,
            signals,
            extracted: extractedFrom(record),
            targets: targetsOf(signals?.links ?? []),
          };
          const responseMs = record.outcome === 'fetched' ? record.ms : undefined;
          judged.add(rowNumber - 1, { ...examineUrl(subject, site), views: files && viewRecordOf(record), responseMs });
          files?.addUrl(subject, batch);
        } else if (record.role === 'sitemap')
          otherFindings.push(audit('sitemap', url, { record, ...(part.sitemaps.get(url) ?? UNNAMED) }, site));
      }
      files?.endBatch(requests);
      await Promise.all([judged.flush(), files?.writer.flush()]);
    }
    await files?.writer.close();
    return { runs: await judged.close(), otherFindings: otherFindings.filter(({ length }) => length > 0) };
  } finally {
    await files?.writer.abandon();
  }
}
