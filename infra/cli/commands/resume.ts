import { Command } from '@commander-js/extra-typings';
import { credentialFlags, maxCostFlag, proxyOption, stackFlag } from '../crawl-flags.ts';

type Flags = {
  stack?: string;
  out?: string;
  auth?: string;
  header?: string[];
  proxy?: string;
  maxCost?: number;
  json?: true;
};

export const resume = new Command('resume')
  .description('Continue a crawl that was stopped, interrupted, or out of time or money')
  .argument('[crawl]', 'its folder, or with --stack its id (default there: the newest)')
  .option('--out <dir>', 'with --stack: where results go (default: a new folder)')
  .addOption(proxyOption)
  .option('--json', 'print the result as JSON')
  .action(async (name, flags: Flags) => {
    const [app, { watched }, { conclude }] = await Promise.all([
      import('../../app/crawl.ts'),
      import('../watch.ts'),
      import('../conclude.ts'),
    ]);
    conclude(await watched((watch) => app.resume(name, { ...flags, ...watch })), flags);
  });

for (const flag of [stackFlag(), maxCostFlag("the crawl's own"), ...credentialFlags()]) resume.addOption(flag);
