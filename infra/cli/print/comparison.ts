import type { Diff, WhatIf } from '../../../shared/model/comparison.ts';
import { changesIn } from '../../../shared/report/changes.ts';
import { comparisonLeadOf, lossesFirst } from '../../../shared/report/losses.ts';
import type { Replay } from '../../app/results/what-if.ts';
import { print, printable, printJson, style, tell } from '../terminal.ts';
import { tellBasis } from './verify.ts';

const MAX_LINES = 20;

function printLists(lists: Readonly<Record<string, readonly string[]>>, whenEmpty: string): void {
  const blocks = Object.entries(lists)
    .filter(([, lines]) => lines.length > 0)
    .map(([title, lines]) => {
      const more = lines.length - MAX_LINES;
      const shown = lines.slice(0, MAX_LINES).map(printable);
      if (more > 0) shown.push(style.faint(`and ${more} more, which --json lists`));
      return [style.strong(`${title}: ${lines.length}`), ...shown].join('\n  ');
    });
  print(blocks.join('\n\n') || whenEmpty);
}

export function printDiff(diff: Diff, complete: boolean): void {
  const { added, removed, changed, newFindings, fixedFindings } = diff;
  print(`${comparisonLeadOf({ changes: changesIn(diff), complete, failure: null }).join(' ')}\n`);
  const linesOf = (findings: Diff['newFindings']): string[] => findings.map(({ id, url }) => `${id}  ${url}`);
  const lists = {
    'New findings': linesOf(newFindings.toSorted(lossesFirst)),
    'Fixed findings': linesOf(fixedFindings),
    Added: added,
    Removed: removed,
    Changes: changed.map(
      ({ url, field, from, to }) => `${url}  ${field}: ${JSON.stringify(from)} → ${JSON.stringify(to)}`,
    ),
  };
  printLists(lists, 'No differences.');
}

export function printReplay({ warnings, logSummary, ...result }: Replay, { json }: { json?: true }): void {
  for (const warning of warnings) tell(printable(warning));
  if (logSummary) tellBasis(logSummary);
  if (json) printJson(result);
  else printWhatIf(result, logSummary?.verified);
}

function printWhatIf(result: WhatIf, verifiedHits: number | undefined): void {
  const lists = {
    'Newly blocked': result.newlyBlocked,
    'Newly allowed': result.newlyAllowed,
    'Allowed, but with no way in': result.unreachable,
    'Pages that would render without a resource': result.brokenRenders,
    'Blocked URLs that Googlebot requested': result.savedUrls?.map(({ url, hits }) => `${url}  (${hits})`) ?? [],
  };
  printLists(lists, 'This robots.txt changes nothing for the URLs of the crawl.');
  if (verifiedHits !== undefined)
    print(`\nIt would have saved ${result.hitsSaved} of ${verifiedHits} verified requests.`);
}
