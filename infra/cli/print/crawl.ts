import { join } from 'node:path';
import { count, duration, plural, size } from '../../../shared/formats/wording.ts';
import { dollars } from '../../../shared/model/cost-budget.ts';
import type { Counts } from '../../../shared/model/counts.ts';
import type { FindingGroup, Severity, Summary } from '../../../shared/model/results.ts';
import { causeLine, describeCauses, firstCauses, RANKINGS, rankedByIn } from '../../../shared/report/cause-wording.ts';
import { ticketsCommand } from '../../../shared/report/commands.ts';
import { headlineOf } from '../../../shared/report/headline.ts';
import { sum } from '../../../shared/report/html/format.ts';
import { comparisonLeadOf, lossesOf } from '../../../shared/report/losses.ts';
import { FILES } from '../../../shared/store/layout.ts';
import type { CrawlResult } from '../../app/backend.ts';
import { table } from '../table.ts';
import { print, printable, style } from '../terminal.ts';
import { printExtractions } from './extractions.ts';
import { printOtherCrawlers } from './other-crawlers.ts';

const MAX_FINDINGS = 12;
const MAX_CAUSES = 5;
const MAX_HOSTS = 3;

export const severityLabel = (severity: Severity): string =>
  (severity === 'notice' ? style.faint : style[severity])(severity);

export function printCrawl({ summary, out }: CrawlResult): void {
  printCrawlSummary(summary);
  printPlaces(out);
  if (rankedByIn(summary)) print(`A ticket for each cause: ${printable(ticketsCommand(out))}`);
}

export function printPlaces(out: string): void {
  print(`\nReport: ${style.strong(printable(join(out, FILES.report)))}\nFolder: ${printable(out)}`);
}

export function printCrawlSummary(summary: Summary): void {
  const { urls, crawlStats, scope, findings, changes, cost, list } = summary;
  const hosts = scope.length > MAX_HOSTS ? plural(scope.length, 'host') : scope.join(', ');
  const elapsed = duration(Date.parse(summary.endedAt) - Date.parse(summary.startedAt));
  print(`${style.strong(printable(hosts))}: ${headlineOf(summary)}`);
  print(
    style.faint(
      `${plural(crawlStats.requests, 'request')}, ${size(crawlStats.bytes)}, ${count(urls.rendered)} rendered${urls.renderReused ? ` (${count(urls.renderReused)} reused from the previous crawl)` : ''}, in ${elapsed}`,
    ),
  );

  printComparisonLead(summary);
  if (!summary.complete) print(`\n${style.warning('The crawl is incomplete.')}`);
  for (const note of [...summary.limits, ...summary.overrides]) print(`  ${printable(note)}`);

  if (list) printCounts(`Problems in ${FILES.listCsv}`, list.problems);
  printCounts('Pages', summary.coverage);
  printExtractions(summary);

  const rows = findings.slice(0, MAX_FINDINGS).flatMap(findingRows);
  if (findings.length > MAX_FINDINGS)
    rows.push(['', '', style.faint(`and ${findings.length - MAX_FINDINGS} more kinds`), '']);
  print(
    rows.length > 0
      ? `\n${style.strong('Findings')}, by URLs affected\n${table(rows, { alignRight: [0] })}`
      : `\n${style.good('No findings.')}`,
  );

  printCauses(summary);
  if (summary.otherCrawlers) printOtherCrawlers(summary.otherCrawlers);

  if (changes) print(`\n${style.strong('Since the previous crawl')}\n  ${describeChanges(changes)}`);
  if (cost) print(`\nAWS cost: ${dollars(cost.usd)}, at the list prices of ${cost.pricesOf}`);
}

function findingRows({ urls, severity, title, id, causes }: FindingGroup): string[][] {
  const row = [count(urls), severityLabel(severity), title, style.faint(id)];
  // Here the count of URLs says least, since one link in a menu is on all of them.
  const isShared = urls > 1 && causes?.noun;
  return isShared ? [row, ['', '', style.faint(describeCauses(urls, causes))]] : [row];
}

function printCauses(summary: Summary): void {
  const rankedBy = rankedByIn(summary);
  if (!rankedBy) return;
  const { first, total } = firstCauses(summary, MAX_CAUSES);
  const rows = first.map(({ cause, among }) => [
    severityLabel(cause.severity),
    style.faint(cause.id),
    printable(causeLine(cause, among, summary.origin)),
  ]);
  const shown = total > first.length ? `${first.length} of ${count(total)} causes` : plural(total, 'cause');
  print(`\n${style.strong('Mend first')}: ${shown}, by severity and ${RANKINGS[rankedBy]}\n${table(rows)}`);
}

function printComparisonLead(summary: Summary): void {
  const lead = comparisonLeadOf(summary).join(' ');
  const hasLosses = summary.changes && lossesOf(summary.changes).length > 0;
  if (lead) print(`\n${hasLosses ? style.error(lead) : lead}`);
}

function printCounts(title: string, counts: Counts): void {
  const rows = Object.entries(counts).map(([name, total]) => [count(total), name]);
  if (rows.length > 0) print(`\n${style.strong(title)}\n${table(rows, { alignRight: [0] })}`);
}

function describeChanges({
  added,
  removed,
  changed,
  newFindings,
  fixedFindings,
}: NonNullable<Summary['changes']>): string {
  const total = (findings: Counts): number => sum(Object.values(findings));
  const urls = `${plural(added, 'URL')} added, ${count(removed)} removed, ${count(changed)} changed`;
  return `${urls}; ${plural(total(newFindings), 'new finding')}, ${count(total(fixedFindings))} fixed`;
}
