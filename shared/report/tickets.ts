// A cause as a ticket for whoever will mend it.
import type { AuditInfo } from '../audits/audit.ts';
import { AUDITS_BY_ID } from '../audits/catalog.ts';
import { count, moment, plural, shortened } from '../formats/wording.ts';
import type { Cause, RankedBy } from '../model/causes.ts';
import type { Summary } from '../model/results.ts';
import { describeWeight, RANKINGS, spreadOf, subjectOf } from './cause-wording.ts';
import { findingsCommand, recheckCommand } from './commands.ts';
import { csvHeader, csvRows } from './csv.ts';

/** Jira's summary holds 255 characters, and its description 32,767. */
const MAX_SUBJECT_CHARACTERS = 100;
const MAX_RULE_CHARACTERS = 40;
const MAX_QUOTED_CHARACTERS = 1000;

const PRIORITIES = { error: 'High', warning: 'Medium', notice: 'Low' };

export interface TicketExample {
  readonly url: string;
  readonly evidence: string;
  readonly text: string | null;
  readonly position: string | null;
}

export interface Ticket extends Cause {
  /** Plain text. */
  readonly title: string;
  /** Markdown. */
  readonly body: string;
  /** The findings on the URLs that weigh most. */
  readonly examples: readonly TicketExample[];
  readonly fix: string;
  /** Exits with 1 while the cause is there, and with 0 once it is gone. */
  readonly command: string;
}

export interface TicketSource {
  readonly folder: string;
  readonly summary: Summary;
  readonly rankedBy: RankedBy;
  /** How many causes the crawl has. */
  readonly total: number;
}

const oneLine = (text: string, maxLength: number): string =>
  shortened(text.replace(/[\s\p{Cc}\u202a-\u202e\u2066-\u2069]+/gu, ' ').toWellFormed(), maxLength);

/** Longer than any run of backticks in the text, which therefore cannot end it. */
const fenceFor = (text: string, least: number): string =>
  '`'.repeat(Math.max(least, ...(text.match(/`+/g) ?? []).map(({ length }) => length + 1)));

/** In a code span, a tracker makes no link, mention or markup of a site's text. Not all of them read HTML. */
function code(text: string): string {
  const line = oneLine(text, MAX_QUOTED_CHARACTERS);
  const [fence, gap] = [fenceFor(line, 1), line.includes('`') ? ' ' : ''];
  return `${fence}${gap}${line}${gap}${fence}`;
}

/** An audit's own words can name a tag. */
const prose = (text: string): string => text.replace(/<[^>]+>/g, code);

function titleOf(cause: Cause, origin: string, mark: (text: string) => string): string {
  const { title, sharedTarget } = AUDITS_BY_ID.get(cause.id) as AuditInfo;
  const subject = mark(oneLine(subjectOf(cause, origin), MAX_SUBJECT_CHARACTERS));
  if (cause.target) return `${title}: ${subject}, ${spreadOf(cause, sharedTarget?.verb)}`;
  const rule = cause.text ? `${mark(oneLine(cause.text, MAX_RULE_CHARACTERS))}, on ` : '';
  return `${title}: ${rule}${cause.urls > 1 ? `${plural(cause.urls, 'URL')} in segment ` : ''}${subject}`;
}

export function ticketOf(cause: Cause, examples: readonly TicketExample[], source: TicketSource): Ticket {
  const { folder, summary, rankedBy, total } = source;
  const { why, fix } = AUDITS_BY_ID.get(cause.id) as AuditInfo;
  const command = recheckCommand(folder, cause.cause);
  const fence = fenceFor(command, 3);
  const weight = describeWeight(cause, rankedBy);
  const shown = new Set(examples.map(({ url }) => url)).size;
  // One page's evidence does not speak for a segment whose other pages have their own.
  const common = cause.target || examples.every(({ evidence }) => evidence === cause.evidence) ? cause.evidence : null;
  const link = cause.target && cause.text ? ` The link reads ${code(cause.text)}.` : '';
  const body = [
    ...(common ? [`**Evidence.** ${code(common)}${link}`] : []),
    `**Why it matters.** ${prose(why)}`,
    `**Fix.** ${prose(fix)}`,
    `**${common ? 'Where' : 'Evidence'}.** ${shown < cause.urls ? `${shown} of ` : ''}${plural(cause.urls, 'URL')}${weight && ` (${weight})`}:`,
    examples.map((example) => exampleLine(example, cause, common)).join('\n'),
    ...(shown < cause.urls ? [`All of them: ${code(findingsCommand(folder, cause.cause))}`] : []),
    '**Confirm the fix.** This needs the crawl’s folder, and fails until the fix is live:',
    `${fence}sh\n${command}\n${fence}`,
    `Cause ${count(cause.rank)} of ${count(total)}, by severity (${cause.severity}) and ${RANKINGS[rankedBy]}. ` +
      `From ${summary.complete ? 'the' : 'an incomplete'} crawl of ${code(summary.origin)} on ${moment(summary.startedAt)}.`,
  ].join('\n\n');
  return { title: titleOf(cause, summary.origin, (text) => text), ...cause, examples, fix, command, body };
}

/** It repeats nothing that the ticket has said of the whole cause. */
function exampleLine({ url, evidence, text, position }: TicketExample, cause: Cause, common: string | null): string {
  const isOtherLink = position !== cause.position || text !== cause.text;
  const notes = [
    evidence !== common && code(evidence),
    isOtherLink && position && `${position} link ${text ? code(text) : 'with no text'}`,
  ].filter(Boolean);
  return `- ${code(url)}${notes.length > 0 ? `: ${notes.join(', ')}` : ''}`;
}

export async function* ticketsMarkdown(tickets: AsyncIterable<Ticket>, { origin }: Summary): AsyncGenerator<string> {
  yield `# Tickets for ${code(origin)}\n`;
  let isEmpty = true;
  for await (const ticket of tickets) {
    isEmpty = false;
    yield `\n## ${ticket.rank}. ${titleOf(ticket, origin, code)}\n\n${ticket.body}\n`;
  }
  if (isEmpty) yield '\nThe crawl has no findings.\n';
}

export async function* ticketsCsv(tickets: AsyncIterable<Ticket>): AsyncGenerator<string> {
  // An importer that keeps the byte order mark misreads the first name, so that is one which it does not need.
  yield csvHeader(['Rank', 'Title', 'Description', 'Priority', 'Labels', 'Cause', 'URLs', 'Command']);
  for await (const { rank, title, body, severity, id, cause, urls, command } of tickets)
    yield csvRows([[rank, title, body, PRIORITIES[severity], id, cause, urls, command]]);
}
