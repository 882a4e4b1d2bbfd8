// The short plain-text message that a stack sends when a crawl has finished.

import { dollars } from '../model/cost-budget.ts';
import type { Counts } from '../model/counts.ts';
import { checkedPages, type Summary } from '../model/results.ts';
import { causeLine, describeCauses, firstCauses, RANKINGS, rankedByIn } from './cause-wording.ts';
import { comparisonLeadOf } from './losses.ts';

const MAX_LINES_A_SECTION = 10;
const MAX_CAUSES = 5;
const MAX_LINE_LENGTH = 300;

export interface DigestMessage {
  readonly subject: string;
  readonly text: string;
}

export function digestMessageOf(summary: Summary, stack: string): DigestMessage {
  const { id, scope, urls, findings, changes, failure, error, limits, cost } = summary;
  const lost = changes?.newFindings['no-longer-indexable'];
  const indexable = `${lost ? `${lost} no longer indexable, ` : ''}${urls.indexable} of ${checkedPages(summary)} pages indexable`;
  const verdict = failure ? 'could not be crawled' : `${error ? 'the crawl failed, ' : ''}${indexable}`;
  const subject = `botsight: ${scope[0] ?? id}: ${verdict}${summary.complete || failure ? '' : ' (incomplete)'}`;

  const titles = new Map(findings.map((group) => [group.id, group.title]));
  const counted = (counts: Counts = {}): string[] =>
    Object.entries(counts).map(([finding, count]) => `${count} x ${titles.get(finding) ?? finding}`);
  const serious = findings.filter(({ severity }) => severity !== 'notice');
  const paragraphs = [
    [subject, `Crawl ${id}, from ${summary.startedAt} to ${summary.endedAt}.`],
    error ? [error, `To continue: botsight resume ${id} --stack ${stack}`] : [],
    comparisonLeadOf(summary),
    section(
      'Cut short',
      (failure ? [failure] : limits).filter((line) => !error || !line.endsWith(error)),
    ),
    changes
      ? [`Since the last run: ${changes.added} URLs added, ${changes.removed} removed, ${changes.changed} changed.`]
      : [],
    section('New', counted(changes?.newFindings)),
    section('Fixed', counted(changes?.fixedFindings)),
    section(
      'Errors and warnings',
      serious.map(({ title, severity, urls, causes }) => `${title} (${severity}): ${describeCauses(urls, causes)}`),
    ),
    causesSection(summary),
    cost ? [`Cost at list prices: ${dollars(cost.usd)}.`] : [],
    [`Full report: botsight report --stack ${stack} --crawl ${id} --out ${id}`],
  ];
  const text = paragraphs.filter((lines) => lines.length > 0).map((lines) => lines.join('\n'));
  return { subject, text: text.join('\n\n') };
}

/** What is known of a crawl that has ended with no verdict. */
interface UnjudgedCrawl extends Record<'fetched' | 'failed' | 'rendered' | 'queued', number> {
  readonly id: string;
  readonly site: string;
  readonly begun: boolean;
  readonly error?: string;
  readonly judgingError?: string;
}

export function unjudgedMessageOf(crawl: UnjudgedCrawl, stack: string): DigestMessage {
  const { id, site, begun, error, judgingError, fetched, failed, rendered, queued } = crawl;
  const subject = `botsight: ${URL.parse(site)?.host ?? id}: ${error ? 'the crawl failed' : 'not judged'}`;
  const paragraphs = [
    `${subject}\nCrawl ${id} ended without a verdict, so none of its pages has been checked.`,
    error,
    judgingError,
    begun
      ? `URLs: ${fetched} fetched, ${rendered} rendered, ${failed} failed, ${queued} left.`
      : 'No request was sent.',
    error && `To continue: botsight resume ${id} --stack ${stack}`,
    judgingError && `To judge it on your machine: botsight report --stack ${stack} --crawl ${id} --out ${id}`,
  ];
  return { subject, text: paragraphs.filter(Boolean).join('\n\n') };
}

function causesSection(summary: Summary): string[] {
  const rankedBy = rankedByIn(summary);
  if (!rankedBy) return [];
  const lines = firstCauses(summary, MAX_CAUSES)
    .first.filter(({ cause }) => cause.severity !== 'notice')
    .map(({ cause, among }) => `${cause.id} ${causeLine(cause, among, summary.origin)}`);
  return section(`Mend first, by severity and ${RANKINGS[rankedBy]}`, lines);
}

/** A line can quote a site, so it is kept short and on one line. */
function section(heading: string, lines: readonly string[]): string[] {
  const shown = lines
    .slice(0, MAX_LINES_A_SECTION)
    .map((line) => line.slice(0, MAX_LINE_LENGTH).replace(/\p{C}/gu, ' '));
  if (lines.length > shown.length) shown.push(`and ${lines.length - shown.length} more`);
  return shown.length > 0 ? [`${heading}:`, ...shown.map((line) => `  ${line}`)] : [];
}
