// Command files only declare their options. Each loads its work with a lazy import, so that start-up stays quick.
import { Command, type CommandUnknownOpts } from '@commander-js/extra-typings';
import manifest from '../../package.json' with { type: 'json' };
import { checkStack } from './commands/check-stack.ts';
import { crawl } from './commands/crawl.ts';
import { demo } from './commands/demo.ts';
import { diff } from './commands/diff.ts';
import { exportCommand } from './commands/export.ts';
import { importCommand } from './commands/import.ts';
import { inspect } from './commands/inspect.ts';
import { logs } from './commands/logs.ts';
import { mcp } from './commands/mcp.ts';
import { open } from './commands/open.ts';
import { query } from './commands/query.ts';
import { recheck } from './commands/recheck.ts';
import { report } from './commands/report.ts';
import { resume } from './commands/resume.ts';
import { robots } from './commands/robots.ts';
import { sitemap } from './commands/sitemap.ts';
import { status } from './commands/status.ts';
import { stop } from './commands/stop.ts';
import { verify } from './commands/verify.ts';
import { verifySite } from './commands/verify-site.ts';
import { whatIf } from './commands/what-if.ts';

export const program = new Command('botsight').description(manifest.description).version(manifest.version);

const commands: CommandUnknownOpts[] = [
  demo,
  crawl,
  inspect,
  resume,
  status,
  stop,
  report,
  open,
  importCommand,
  query,
  diff,
  whatIf,
  exportCommand,
  recheck,
  robots,
  sitemap,
  verifySite,
  verify,
  logs,
  mcp,
  checkStack,
];

program.exitOverride().showHelpAfterError('Add --help to see the options.');
for (const command of commands) program.addCommand(command.copyInheritedSettings(program));
