import type { VNode } from 'preact';
import { useMemo } from 'preact/hooks';
import { count } from '../../../shared/formats/wording.ts';
import { checkedPages, type Severity, type Summary } from '../../../shared/model/results.ts';
import { DataTable } from '../../../shared/report/html/data-table/data-table.tsx';
import { memoryRows } from '../../../shared/report/html/data-table/memory-rows.ts';
import type { DataColumn } from '../../../shared/report/html/data-table/row-source.ts';
import { evidenceHref, pagesHref } from '../../../shared/report/html/explorer/links.tsx';
import { sum } from '../../../shared/report/html/format.ts';
import type { ListedCrawl } from '../../app/explore/crawl-list.ts';
import { isRunning, labelOf, State, siteOf } from './crawl-state.tsx';
import { crawlHref } from './requests.ts';

const KINDS = { site: 'Crawl', list: 'URL list', inspect: 'Inspection' };

const tallyOf =
  (severity: Severity) =>
  (summary: Summary): number =>
    sum(summary.findings.filter((group) => group.severity === severity).map(({ urls }) => urls));

export const MEASURES = [
  { name: 'pages', label: 'Pages checked', of: checkedPages, href: pagesHref() },
  {
    name: 'indexable',
    label: 'Indexable',
    of: ({ urls }: Summary) => urls.indexable,
    href: pagesHref(['indexable', 'is', true]),
  },
  { name: 'errors', label: 'Errors', of: tallyOf('error'), href: evidenceHref(['severity', 'is', 'error']) },
  { name: 'warnings', label: 'Warnings', of: tallyOf('warning'), href: evidenceHref(['severity', 'is', 'warning']) },
];

function figureColumn({ name, label, of, href }: (typeof MEASURES)[number]): DataColumn<ListedCrawl> {
  // What failed or is under way has no figures, which is not to say zero.
  const value = (crawl: ListedCrawl): number | null =>
    crawl.summary && !crawl.summary.failure && !isRunning(crawl) ? of(crawl.summary) : null;
  const cell = (crawl: ListedCrawl): VNode => {
    const figure = value(crawl);
    return figure ? (
      <a href={crawlHref(crawl.id, href)}>{count(figure)}</a>
    ) : (
      <span class="quiet">{figure ?? '–'}</span>
    );
  };
  return { name, label, type: 'number', value, cell };
}

const COLUMNS: readonly DataColumn<ListedCrawl>[] = [
  {
    name: 'site',
    label: 'Site',
    type: 'text',
    look: 'main',
    searched: true,
    value: siteOf,
    cell: (crawl) => (
      <>
        <a class="url" href={crawlHref(crawl.id)}>
          {crawl.mode === 'inspect' ? crawl.seed : siteOf(crawl)}
        </a>
        <small>{crawl.name}</small>
      </>
    ),
  },
  { name: 'folder', label: 'Folder', type: 'text', searched: true, hidden: true },
  { name: 'kind', label: 'Kind', type: 'text', look: '', value: ({ mode }) => mode && KINDS[mode] },
  {
    name: 'started',
    label: 'Started',
    type: 'time',
    value: ({ summary, status }) => summary?.startedAt ?? (status && new Date(status.startedAt).toISOString()),
  },
  {
    name: 'state',
    label: 'State',
    type: 'text',
    look: '',
    value: (crawl) => labelOf(crawl)[0],
    cell: (crawl) => <State crawl={crawl} />,
  },
  ...MEASURES.map(figureColumn),
];

export function CrawlTable({ crawls }: { crawls: readonly ListedCrawl[] }): VNode {
  const source = useMemo(() => memoryRows(crawls), [crawls]);
  return (
    <DataTable
      name="crawls"
      noun="crawl"
      columns={COLUMNS}
      source={source}
      sort="-started"
      none="There is no crawl here yet."
    />
  );
}
