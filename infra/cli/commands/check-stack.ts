import { Command, InvalidArgumentError } from '@commander-js/extra-typings';
import { EXIT } from '../exit-codes.ts';
import { printJson, tell } from '../terminal.ts';

function parseSeconds(typed: string): number {
  if (Number(typed) > 0) return Number(typed);
  throw new InvalidArgumentError('Expected a number of seconds, such as 60.');
}

export const checkStack = new Command('check-stack')
  .description("Run one page through a stack's four functions, and say which step fails, and why")
  .argument('<url>', 'an HTML page of yours that the stack may fetch')
  .option('--stack <name>', 'the deployed stack', 'botsight')
  .option('--wait <seconds>', 'how long each step may take', parseSeconds, 90)
  .option('--json', 'print JSON')
  .action(async (url, { stack, wait, json }) => {
    const app = await import('../../app/crawl.ts');
    const { printStackCheck } = await import('../print/check-stack.ts');
    if (!json) tell('Sending the page through the stack.');
    const result = await app.checkStack(url, { stack, waitSeconds: wait });
    (json ? printJson : printStackCheck)(result);
    if (!result.passed) process.exitCode = EXIT.checkFailed;
  });
