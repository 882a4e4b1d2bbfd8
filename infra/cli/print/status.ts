import { count, moment } from '../../../shared/formats/wording.ts';
import { describeTrouble } from '../../../shared/model/host-trouble.ts';
import type { CrawlStatus } from '../../app/backend.ts';
import { table } from '../table.ts';
import { print, printable, style } from '../terminal.ts';

function stateOf({ phase, begun, ending, running, judged, troubledHosts: [troubled] }: CrawlStatus): string {
  if (running && troubled?.waiting) return style.warning(`waiting: host ${troubled.state}`);
  if (running && phase !== 'done') return style.good(begun ? phase : 'starting');
  if (ending === 'failed') return style.error('failed');
  if (phase !== 'done') return style.warning('interrupted');
  if (!judged) return style.warning('needs report');
  if (troubled) return style.error(`host ${troubled.state}`);
  if (ending === 'max-cost') return style.warning('at --max-cost');
  return ending === 'finished' ? 'finished' : style.warning(ending === 'stopped' ? 'stopped' : 'out of time');
}

export function printStatus(crawls: readonly CrawlStatus[]): void {
  const rows = crawls.map((crawl) => [
    printable(crawl.name),
    stateOf(crawl),
    moment(new Date(crawl.startedAt).toISOString()),
    count(crawl.fetched),
    count(crawl.failed),
    count(crawl.queued),
    printable(crawl.site),
  ]);
  print(
    table(rows, { head: ['Crawl', 'State', 'Started', 'Fetched', 'Failed', 'Left', 'Site'], alignRight: [3, 4, 5] }),
  );
  for (const { name, error, judgingError, digestError, troubledHosts } of crawls) {
    for (const problem of [error, judgingError, digestError, ...troubledHosts.map(describeTrouble)])
      if (problem) print(printable(`${name}: ${problem}`));
  }
}
