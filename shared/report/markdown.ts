// A crawl's result as a pull request comment.
import { escapeText } from 'entities/escape';
import { count, plural } from '../formats/wording.ts';
import type { FindingGroup, Summary } from '../model/results.ts';
import { causeLines, describeCauses, RANKINGS } from './cause-wording.ts';
import type { Excerpt } from './excerpt.ts';
import { headlineOf } from './headline.ts';
import { comparisonLeadOf, lossesFirst } from './losses.ts';

export const MARKDOWN_EXAMPLES = 5;

const MAX_QUOTED_CHARACTERS = 300;
/** GitHub refuses a comment of more than 65,536. */
const MAX_CHARACTERS = 60_000;

function escaped(text: string): string {
  const line = text.replace(/[\s\p{Cc}]+/gu, ' ');
  const clipped = line.length > MAX_QUOTED_CHARACTERS ? `${line.slice(0, MAX_QUOTED_CHARACTERS)}…` : line;
  return escapeText(clipped.toWellFormed()).replace(/[\\`*_[\]~|$]/g, '\\$&');
}

/** Inside a code element, GitHub makes no link, mention or emoji of a site's text. */
const code = (text: string): string => `<code>${escaped(text)}</code>`;

export function markdownReport(summary: Summary, excerpts: ReadonlyMap<string, Excerpt>): string {
  const { scope, failure, limits, overrides, changes } = summary;
  const groups = summary.findings.toSorted(lossesFirst).flatMap((group) => {
    const excerpt = excerpts.get(group.id);
    return excerpt ? [{ group, excerpt }] : [];
  });
  const rows = groups.map(
    ({ group: { severity, id, title, causes }, excerpt: { urls } }) =>
      `| ${severity} | \`${id}\` | ${title} | ${count(urls)} | ${causes ? describeCauses(urls, causes, code) : ''} |`,
  );
  const fixed = Object.entries(changes?.fixedFindings ?? {}).map(([id, fixes]) => `\`${id}\` (${count(fixes)})`);
  const parts = [
    `## botsight: ${code(scope.join(', '))}`,
    verdictOf(summary) + [...comparisonLeadOf(summary), `${headlineOf(summary)}.`].join(' '),
    ...[...(failure ? [failure] : []), ...limits, ...overrides].map((sentence) => `> ${escaped(sentence)}`),
    changes &&
      `Since the previous crawl: ${changes.added} added, ${changes.removed} removed, ${changes.changed} changed.`,
    fixed.length > 0 && `Fixed: ${fixed.join(', ')}.`,
    `### ${changes ? 'New findings' : 'Findings'}`,
    rows.length === 0
      ? failure
        ? 'Nothing was checked.'
        : 'None.'
      : ['| Severity | Id | Finding | URLs | Causes |', '|---|---|---|--:|---|', ...rows].join('\n'),
    ...groups
      .filter(({ group }) => group.severity !== 'notice')
      .map(({ group, excerpt }) => details(group, excerpt, summary.origin)),
  ];
  return parts.reduce<string>(
    (text, part) => (part && text.length + part.length < MAX_CHARACTERS ? `${text}${part}\n\n` : text),
    '',
  );
}

function verdictOf({ failure, error, troubledHosts, complete, failingFindings }: Summary): string {
  if (failure) return '**The crawl failed.** ';
  if (error || troubledHosts.length > 0) return '**The crawl could not finish.** ';
  if (failingFindings === undefined) return '';
  if (failingFindings > 0) return `**Failed: ${plural(failingFindings, 'finding')}.** `;
  return complete ? '**Passed.** ' : '**Passed, but only part of the site was checked.** ';
}

function details({ title, fix, causes }: FindingGroup, { examples, more }: Excerpt, origin: string): string {
  const ranked = causes
    ? [
        `Causes, by ${RANKINGS[causes.rankedBy]}:`,
        causeLines(causes, origin, code)
          .map((line) => `- ${line}`)
          .join('\n'),
        'Examples:',
      ]
    : [];
  const items = examples.map(({ url, evidence }) => `- ${code(url)}: ${code(evidence)}`);
  if (more > 0) items.push(`- and ${more} more in findings.csv`);
  return [
    `<details><summary>${escapeText(title)}</summary>`,
    ...ranked,
    items.join('\n'),
    escaped(fix),
    '</details>',
  ].join('\n\n');
}
