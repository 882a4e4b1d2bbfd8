import { join } from 'node:path';
import { count, duration, percent, shortened, size } from '../../../shared/formats/wording.ts';
import type { Counts } from '../../../shared/model/counts.ts';
import { type CrawlJoin, type LogSummary, statusesOf, urlLabel } from '../../../shared/model/log-summary.ts';
import { table } from '../table.ts';
import { print, printable, printJson, style, tell } from '../terminal.ts';
import { tellBasis } from './verify.ts';

const MAX_ROWS = 10;

/** An amount, and what it measures. */
type Row = readonly [number | string, string];

const rowsOf = (counts: Counts): Row[] => Object.entries(counts).map(([name, value]) => [value, name]);

function section(title: string, rows: readonly Row[]): void {
  if (rows.length === 0) return;
  const shown = rows
    .slice(0, MAX_ROWS)
    .map(([value, text]) => [typeof value === 'number' ? count(value) : value, printable(shortened(text))]);
  const more = rows.length > MAX_ROWS ? [['', style.faint(`and ${count(rows.length - MAX_ROWS)} more`)]] : [];
  print(`\n${style.strong(title)}\n${table([...shown, ...more], { alignRight: [0] })}`);
}

export function printLogSummary(summary: LogSummary, { json, out }: { json?: true; out?: string }): void {
  tellBasis(summary);
  (json ? printJson : printTables)(summary);
  if (out !== undefined) tell(`\nReport: ${printable(join(out, 'report.html'))}`);
  else if (!json) tell('\nAdd --out DIR for charts, and for every row as CSV.');
}

function printTables(summary: LogSummary): void {
  const formats = new Set(summary.files.flatMap(({ format }) => format ?? []));
  print(`Lines read: ${count(summary.lines)} (${[...formats].join(', ')}). Rejected: ${count(summary.rejected)}.`);
  for (const { file, line, text } of summary.rejectedSamples.slice(0, 3))
    print(style.faint(printable(`  ${file}:${line}: ${shortened(text)}`)));
  section(`Requests that claim to be Google: ${count(summary.claimed)}`, [
    [summary.verified, 'verified'],
    [summary.spoofed, 'spoofed'],
    [summary.unknown, 'unknown'],
  ]);
  if (summary.verified > 0) printCrawlStats(summary);
  section(
    'Spoofers',
    summary.spoofers.map(({ ip, hits, hostname }) => [hits, hostname ? `${ip} (${hostname})` : ip]),
  );
  section(
    'Google’s own addresses, under another of its crawlers’ names (do not block them)',
    summary.mismatched.map(({ ip, hits, agents }) => [hits, `${ip} as ${agents.join(', ')}`]),
  );
  printOtherCrawlers(summary);
  if (summary.prediction) printJoin(summary as LogSummary & CrawlJoin);
}

function printOtherCrawlers({ crawlers }: LogSummary): void {
  if (crawlers.length === 0) return;
  const rows = crawlers.map(({ name, verified, spoofed, observed, urls, byStatus }) => [
    name,
    ...[verified, spoofed, observed, urls.length].map(count),
    statusesOf(byStatus),
  ]);
  const head = ['', 'Verified', 'Spoofed', 'Only observed', 'URLs', 'Statuses'];
  print(`\n${style.strong('Other crawlers')}\n${table(rows, { head, alignRight: [1, 2, 3, 4] })}`);
}

function printCrawlStats(summary: LogSummary): void {
  const { days, averageResponseMs } = summary;
  const label = urlLabel(summary);
  section(`Verified requests, ${days[0]?.day} to ${days.at(-1)?.day} (UTC)`, [
    [summary.urls.length, 'URLs'],
    [size(summary.bytes), 'downloaded'],
    ...(averageResponseMs === null ? [] : [[duration(averageResponseMs), 'average response time'] as const]),
  ]);
  section('By day, latest first', days.map(({ day, requests }): Row => [requests, day]).reverse());
  section('By Googlebot type', rowsOf(summary.byAgent));
  section('By status', rowsOf(summary.byStatus));
  section('By file type', rowsOf(summary.byFileType));
  section('By purpose (inferred: a discovery is the first request for a URL in these logs)', rowsOf(summary.byPurpose));
  if (Object.keys(summary.byHost).length > 1) section('By host', rowsOf(summary.byHost));
  section(
    'Most requested',
    summary.urls.map((url) => [url.hits, label(url)]),
  );
}

function printJoin({ neverRequested, notLinked, budget, prediction }: CrawlJoin): void {
  section('Where the crawl budget went', [
    [budget.redirects, 'redirects'],
    [budget.errors, 'errors'],
    [budget.parameters, 'URLs with parameters'],
    [budget.nonIndexable, 'pages that are not indexable'],
    [budget.unknown, 'URLs unknown to the crawl'],
    [budget.useful, 'indexable pages, assets, robots.txt and sitemaps'],
  ]);
  section(
    `Indexable pages that Googlebot never requested: ${count(neverRequested.length)}`,
    neverRequested.map((url) => ['', url]),
  );
  section(
    `Requested URLs that nothing links: ${count(notLinked.length)}`,
    notLinked.map((url) => ['', url]),
  );
  const { agreed, compared, disagreements } = prediction;
  const share = compared > 0 ? ` (${percent(agreed, compared)})` : '';
  print(`\nThe crawl and Googlebot agree on ${count(agreed)} of ${count(compared)} URLs that both know${share}.`);
  section(
    'Where they disagree',
    disagreements.map(({ url, hits, crawlStatus, googlebotStatus }) => [
      hits,
      `crawl ${crawlStatus ?? 'blocked'}, Googlebot ${googlebotStatus}: ${url}`,
    ]),
  );
}
