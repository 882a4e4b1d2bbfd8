import { count, shortened } from '../../../shared/formats/wording.ts';
import type { IndexingSummary, SearchSummary, VisitsSummary } from '../../../shared/model/imports.ts';
import type { Summary } from '../../../shared/model/results.ts';
import { agentLabel } from '../../../shared/report/html/format.ts';
import {
  describeAgreement,
  describeTraffic,
  LEFT_OUT,
  NEVER_FOUND,
  SEARCH_CUT,
} from '../../../shared/report/import-wording.ts';
import type { ImportResult } from '../../app/imports/import-data.ts';
import { table } from '../table.ts';
import { print, printable, printJson, style } from '../terminal.ts';
import { printPlaces, severityLabel } from './crawl.ts';
import { tellBasis } from './verify.ts';

const MAX_ROWS = 10;

const shown = (text: string): string => printable(shortened(text));

export function printImport({ summary, warnings }: ImportResult, folder: string, { json }: { json?: true }): void {
  tellBasis({ rangeFiles: [], warnings });
  (json ? printJson : printImported)(summary, folder);
}

function printImported(summary: Summary, folder: string): void {
  const parts = [...describeSearchConsole(summary, folder), summary.visits && describeVisits(summary.visits)];
  print(parts.filter(Boolean).join('\n\n') || 'Nothing was imported.');
  printPlaces(folder);
}

/** In paragraphs. */
export function describeSearchConsole({ search, indexing, findings }: Summary, folder: string): string[] {
  const query = (sql: string): string => style.faint(`  All of them: botsight query ${printable(folder)} "${sql}"`);
  const ofTraffic = findings
    .filter(({ id }) => id.startsWith('traffic-'))
    .map(({ urls, severity, title, id }) => [count(urls), severityLabel(severity), title, style.faint(id)]);
  const parts = [
    search && describeSearch(search, query('from search where not found')),
    ofTraffic.length > 0 &&
      `${style.strong('Findings on pages with clicks')}\n${table(ofTraffic, { alignRight: [0] })}`,
    indexing && describeIndexing(indexing, query('from indexing where not agrees')),
  ];
  return parts.filter((part) => typeof part === 'string');
}

function describeSearch(search: SearchSummary, query: string): string {
  const { isCut, notFound } = search;
  const lines = [`${style.strong('Search Console')}: ${describeTraffic(search)}`];
  if (isCut) lines.push(style.warning(`  ${SEARCH_CUT}`));
  if (notFound.urls === 0) return lines.join('\n');
  const rows = notFound.examples
    .slice(0, MAX_ROWS)
    .map((row) => [count(row.clicks), count(row.impressions), shown(row.url)]);
  lines.push(
    `\n${style.strong(NEVER_FOUND)}: ${count(notFound.urls)}`,
    table(rows, { head: ['Clicks', 'Impressions', ''], alignRight: [0, 1] }),
  );
  return [...lines, ...(notFound.urls > MAX_ROWS ? [query] : [])].join('\n');
}

function describeIndexing(indexing: IndexingSummary, query: string): string {
  const { leftOutByGoogle, differences } = indexing;
  const lines = [`${style.strong('Google’s verdicts')}: ${describeAgreement(indexing)}`];
  if (leftOutByGoogle > 0) lines.push(`  ${LEFT_OUT}: ${count(leftOutByGoogle)}`);
  const rows = differences
    .slice(0, MAX_ROWS)
    .map(({ urls, google, botsight, examples: [example = ''] }) => [count(urls), google, botsight, shown(example)]);
  if (rows.length > 0)
    lines.push(table(rows, { head: ['URLs', 'Google', 'botsight', 'Example'], alignRight: [0] }), query);
  return lines.join('\n');
}

function describeVisits({ period, agents }: VisitsSummary): string {
  const rows = agents.map(({ agent, hits, verified }) => [agentLabel(agent), count(verified), count(hits - verified)]);
  const requests = table(rows, { head: ['', 'Verified', 'Only observed'], alignRight: [1, 2] });
  return `${style.strong('Crawlers’ requests in the logs')}, ${period.from} to ${period.to}\n${requests}`;
}
