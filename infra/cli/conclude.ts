import { plural } from '../../shared/formats/wording.ts';
import { describeTrouble } from '../../shared/model/host-trouble.ts';
import type { CrawlResult } from '../app/backend.ts';
import { EXIT } from './exit-codes.ts';
import { printCrawl } from './print/crawl.ts';
import { printable, printJson, tell } from './terminal.ts';

type Ended = CrawlResult & { readonly interrupted: boolean };

/** Prints the closing summary, and sets the exit code. */
export function conclude(result: Ended, { json, stack }: { json?: unknown; stack?: unknown }): void {
  if (json) printJson({ out: result.out, ...result.summary });
  else if (!result.summary.failure) printCrawl(result);
  process.exitCode = exitCodeAfter(result);
  const name = stack ? `${result.summary.id} --stack ${stack}` : result.out;
  if (result.resumable && !result.summary.complete) tell(printable(`To continue: botsight resume ${name}`));
}

export function exitCodeAfter({ summary, interrupted, resumable, judgingError }: Ended): number {
  if (judgingError) tell(`botsight: the crawl was judged here, without a comparison. ${printable(judgingError)}`);
  if (summary.failure) {
    tell(`botsight: nothing could be crawled. ${printable(summary.failure)}`);
    return EXIT.notDone;
  }
  if (summary.error) {
    tell(`botsight: the crawl could not go on. ${printable(summary.error)}`);
    return EXIT.notDone;
  }
  for (const host of summary.troubledHosts)
    tell(`botsight: the crawl is incomplete. ${printable(describeTrouble(host))}`);
  if (summary.troubledHosts.length > 0 || (interrupted && resumable)) return EXIT.notDone;
  if (!summary.failingFindings) return EXIT.done;
  tell(`botsight: --fail-on found ${plural(summary.failingFindings, summary.changes ? 'new finding' : 'finding')}.`);
  return EXIT.checkFailed;
}
