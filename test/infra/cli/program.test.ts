import { expect, test } from 'vitest';
import { program } from '../../../infra/cli/program.ts';
import { crawlConfigSchema } from '../../../shared/model/config.ts';

const INTRODUCTION = `# Commands and options

<!-- Generated from the help texts. To update: npm test -- program -u -->

Results go to stdout, and progress and messages to stderr. With \`--json\`, stdout is one JSON value.

| Exit code | Meaning |
|---|---|
| 0 | Done, whatever was found, also when a budget or \`stop\` ended the crawl |
| 1 | A check that you asked for failed: \`--fail-on\`, \`recheck\`, \`verify-site\` or \`check-stack\` |
| 2 | Bad usage or input. The message names the cause |
| 3 | The work could not be done: the site or its robots.txt is unavailable, a host stayed down or walled, a stack's function kept failing, or you interrupted it |
`;

const cell = (text) => text.replaceAll('|', '\\|');

test('the option reference is up to date', async () => {
  const sections = program.commands.map((command) => {
    const help = command.createHelp();
    const rows = [
      ...help.visibleArguments(command).map((argument) => [argument.name(), help.argumentDescription(argument)]),
      ...help
        .visibleOptions(command)
        .filter(({ long }) => long !== '--help')
        .map((option) => [option.flags, help.optionDescription(option)]),
    ].map(([name, meaning]) => `| \`${cell(name)}\` | ${cell(meaning)} |\n`);
    return `\n## ${command.name()}\n\n\`${help.commandUsage(command)}\`\n\n${command.description()}.\n\n| Option | Meaning |\n|---|---|\n${rows.join('')}`;
  });
  await expect(INTRODUCTION + sections.join('')).toMatchFileSnapshot('../../../docs/options.md');
});

test("the defaults that the help names are the schema's", () => {
  const defaults = crawlConfigSchema.parse({});
  const { options } = program.commands.find((command) => command.name() === 'crawl');
  const stated = options.filter(
    (option) => defaults[option.attributeName()] !== undefined && option.description.includes('(default'),
  );
  expect(stated.length).toBeGreaterThan(5);
  for (const option of stated) expect(option.description).toContain(`(default: ${defaults[option.attributeName()]})`);
});
