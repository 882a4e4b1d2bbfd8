import type { VNode } from 'preact';
import { listed, size } from '../../../formats/wording.ts';
import type { Claimant, CrawlMatch, Disagreement, UnverifiedRow } from '../../../model/log-summary.ts';
import { hrefOf, OPEN_URL } from '../address.ts';
import { statusMark } from '../charts.tsx';
import type { DataColumn } from '../data-table/row-source.ts';
import { Mark } from '../elements.tsx';
import { agentLabel, readableUrl } from '../format.ts';
import { type UrlRow, valuesOf } from './url-rows.ts';
import { USES } from './uses.ts';

export const useLabel = (use: string): string => USES[use as CrawlMatch['use']].label;

function urlColumn<Row>(value: (row: Row) => string): DataColumn<Row> {
  const cell = (row: Row): VNode => (
    <a class="url" href={hrefOf({ [OPEN_URL]: value(row) })}>
      {readableUrl(value(row))}
    </a>
  );
  return { name: 'url', label: 'URL', type: 'url', look: 'main', searched: true, value, cell };
}

const firstOf =
  (field: 'status' | 'agent' | 'fileType' | 'use') =>
  (row: UrlRow): string | null =>
    row[field][0] ?? null;

/** What any crawler's requests have. `nameOf` names a crawler. */
export function requestColumns(
  visits: readonly UrlRow[],
  nameOf: (agent: string) => string,
): Record<'url' | 'hits' | 'status' | 'agent' | 'day', DataColumn<UrlRow>> {
  const agents = valuesOf(visits, 'agent');
  return {
    url: urlColumn<UrlRow>(({ held }) => held.url),
    hits: { name: 'hits', label: 'Hits', type: 'number', hint: 'The requests that pass the filters' },
    status: {
      name: 'status',
      label: 'Status',
      type: 'number',
      look: 'tallies',
      searched: true,
      sortKey: ({ status }) => status.at(-1) ?? null,
      choices: valuesOf(visits, 'status').map((status) => [status, status]),
      cell: ({ status }) => status.map(statusMark),
    },
    agent: {
      name: 'agent',
      label: 'Crawler',
      type: 'text',
      look: 'verdict',
      sortKey: firstOf('agent'),
      choices: agents.map((agent) => [agent, nameOf(agent)]),
      cell: ({ agent }) => listed(agent.map(nameOf)),
    },
    day: {
      name: 'day',
      label: 'Day',
      type: 'time',
      hint: 'The last day with such a request',
      sortKey: ({ day }) => day.at(-1) ?? null,
      cell: ({ day }) => day.at(-1),
    },
  };
}

export function googleColumns(visits: readonly UrlRow[], hasCrawl: boolean): DataColumn<UrlRow>[] {
  const { url, hits, status, agent, day } = requestColumns(visits, agentLabel);
  const own = 'Googlebot’s own, whatever the filters';
  const withCrawl: DataColumn<UrlRow>[] = [
    {
      name: 'use',
      label: 'Use',
      type: 'text',
      look: 'wraps',
      sortKey: firstOf('use'),
      choices: Object.entries(USES).map(([use, { label }]) => [use, label]),
      cell: ({ use }) => use.map(useLabel).join(', '),
    },
    { name: 'agrees', label: 'As in the crawl', type: 'boolean', hidden: true, value: ({ held }) => held.agrees },
  ];
  return [
    url,
    hits,
    status,
    ...(hasCrawl ? withCrawl : []),
    { ...agent, hidden: true },
    { ...day, hidden: true },
    { name: 'fileType', label: 'File type', type: 'text', hidden: true, sortKey: firstOf('fileType') },
    { name: 'host', label: 'Host', type: 'text', hidden: true, value: ({ held }) => held.url.split('/', 1)[0] || null },
    {
      name: 'bytes',
      label: 'Downloaded',
      type: 'number',
      hidden: hasCrawl,
      hint: 'By all of its requests, whatever the filters',
      value: ({ held }) => held.bytes,
      cell: ({ held }) => size(held.bytes ?? 0),
    },
    {
      name: 'lastStatus',
      label: 'Last status',
      type: 'number',
      hidden: true,
      hint: own,
      value: ({ held }) => held.googlebotStatus,
    },
    {
      name: 'firstSeen',
      label: 'First seen',
      type: 'time',
      hidden: true,
      hint: own,
      value: ({ held }) => held.firstSeen,
    },
    { name: 'lastSeen', label: 'Last seen', type: 'time', hint: own, value: ({ held }) => held.lastSeen },
  ];
}

export const pathColumns: DataColumn<string>[] = [urlColumn((path) => path)];

export const disagreementColumns: DataColumn<Disagreement>[] = [
  urlColumn(({ url }) => url),
  {
    name: 'crawlStatus',
    label: 'The crawl got',
    type: 'number',
    look: '',
    cell: ({ crawlStatus }) => (crawlStatus === null ? <Mark tone="notice">Blocked</Mark> : statusMark(crawlStatus)),
  },
  {
    name: 'googlebotStatus',
    label: 'Googlebot got',
    type: 'number',
    look: '',
    cell: (row) => statusMark(row.googlebotStatus),
  },
  { name: 'hits', label: 'Hits', type: 'number' },
];

const STANDINGS = { spoofed: 'Spoofed', unknown: 'Unknown' };

export const unverifiedColumns: DataColumn<UnverifiedRow>[] = [
  { name: 'url', label: 'URL', type: 'url', look: 'main', searched: true },
  {
    name: 'standing',
    label: 'Claim',
    type: 'text',
    look: '',
    choices: Object.entries(STANDINGS),
    cell: ({ standing }) => STANDINGS[standing],
  },
  {
    name: 'status',
    label: 'Status',
    type: 'number',
    look: '',
    searched: true,
    cell: ({ status }) => statusMark(status),
  },
  { name: 'hits', label: 'Hits', type: 'number' },
];

export const claimantColumns: DataColumn<Claimant>[] = [
  {
    name: 'ip',
    label: 'Address',
    type: 'text',
    look: 'main',
    searched: true,
    cell: ({ ip, hostname }) => (
      <>
        {ip}
        <small>{hostname}</small>
      </>
    ),
  },
  { name: 'hostname', label: 'DNS name', type: 'text', searched: true, hidden: true },
  {
    name: 'agents',
    label: 'Claimed to be',
    type: 'list',
    look: 'wraps',
    value: ({ agents }) => agents.map(agentLabel),
  },
  { name: 'hits', label: 'Hits', type: 'number' },
];
