import { Command } from '@commander-js/extra-typings';
import { stackFlag } from '../crawl-flags.ts';
import { print, printable, printJson, tell } from '../terminal.ts';

export const stop = new Command('stop')
  .description('End a running crawl; it writes its report, and can be resumed')
  .argument('[crawl]', 'one folder, or with --stack one id (default: all here, or all on the stack)')
  .option('--force', 'with --stack: end it at once, without a report, even if no function is working')
  .option('--json', 'print JSON')
  .action(async (name, { stack, force, json }: { stack?: string; force?: true; json?: true }) => {
    const app = await import('../../app/crawl.ts');
    const stopping = await app.stop(name, { stack, force });
    if (json) printJson(stopping);
    else if (stopping.length > 0) print(stopping.map((crawl) => `Stopping ${printable(crawl.name)}.`).join('\n'));
    else tell(name ? `${printable(name)} is not running.` : 'No crawl is running.');
  });

stop.addOption(stackFlag());
