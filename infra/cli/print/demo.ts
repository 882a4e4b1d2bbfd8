import { join } from 'node:path';
import { count, plural } from '../../../shared/formats/wording.ts';
import { openCommand, ticketsCommand } from '../../../shared/report/commands.ts';
import { FILES } from '../../../shared/store/layout.ts';
import type { Demo } from '../../app/demo/run.ts';
import { table } from '../table.ts';
import { print, printable, style } from '../terminal.ts';
import { printCrawlSummary } from './crawl.ts';
import { describeSearchConsole } from './imports.ts';
import { printSegments } from './segments.ts';

/** The findings that show best how botsight differs from an ordinary crawler. */
const HIGHLIGHTS = ['truncated', 'blocked-resource', 'mobile-missing-text', 'rich-result-invalid'];

/** Fits a terminal of 80 columns after the indent. */
const LINE = /\S.{0,75}(?= |$)/g;

export function printDemo({ origin, summary, visits, out, logFolder }: Demo): void {
  printCrawlSummary(summary);
  printSegments(summary);

  print(`\n${style.strong('What a browser would not have shown you')}`);
  for (const id of HIGHLIGHTS) {
    const [example] = summary.findings.find((group) => group.id === id)?.examples ?? [];
    if (!example) continue;
    print(`  ${example.url.replace(origin, '')}`);
    for (const [line] of example.evidence.replaceAll(origin, '').matchAll(LINE)) print(style.faint(`    ${line}`));
  }

  print('\nThe shop’s Search Console exports and its access log are made up, and were imported into the crawl.');
  print(`\n${describeSearchConsole(summary, out).join('\n\n')}`);

  const { claimed, verified, spoofers, neverRequested = [] } = visits;
  const rows = [
    [count(verified), 'came from Google'],
    ...spoofers.map(({ hits, ip }) => [count(hits), `came from ${ip}, ${style.error('a fake Googlebot')}`]),
  ];
  print(`\n${style.strong('The access log')} has ${plural(claimed, 'request')} in Googlebot’s name`);
  print(table(rows, { alignRight: [0] }));
  print(`  Google never asked for ${plural(neverRequested.length, 'indexable page')}.`);

  const report = (folder: string): string => style.strong(printable(join(folder, FILES.report)));
  print(`\nCrawl report: ${report(out)}\nLog report:   ${report(logFolder)}`);
  // In a clone the command is not on the PATH.
  const command = process.env.npm_lifecycle_event === 'start' ? 'npm start --' : 'botsight';
  const typed = (line: string): string => printable(line.replace('botsight', command));
  print(`Explore it in the app: ${typed(openCommand(out))}`);
  print(`A ticket for each cause: ${typed(ticketsCommand(out))}`);
  print(`\nNow try a site of your own: ${command} crawl https://your-site.example/`);
}
