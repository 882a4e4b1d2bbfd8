// Installs the package outside the checkout, from a tarball and from git, and uses it as a stranger would.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { cacheFolder } from '../../infra/launcher/node.mjs';
import manifest from '../../package.json' with { type: 'json' };
import { STAGES } from '../../shared/pipeline/topology.ts';
import { readOutput, scratch } from '../support/command.ts';
import { html } from '../support/pages.ts';
import { serve } from '../support/site.ts';

const ROOT = fileURLToPath(new URL('../..', import.meta.url));

/** The PATH as it was before the launcher put its own Node first. */
const ownPath = process.env.PATH.split(delimiter)
  .filter((folder) => !folder.startsWith(cacheFolder))
  .join(delimiter);
const cleanEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config)|npm_config_local_prefix|INIT_CWD|NODE_ENV)/.test(name),
  ),
);

const env = { ...cleanEnvironment, PATH: ownPath };

const run = async (cwd, program, ...args) => (await promisify(execFile)(program, args, { cwd, env })).stdout;

/** The names in a text's licence notices. */
const noticed = (text) => [...text.matchAll(/^Package: (\S+)/gm)].map(([, name]) => name).sort();

function expectNotices(dist) {
  const read = (folder) => readFileSync(join(dist, folder, 'THIRD-PARTY-NOTICES.txt'), 'utf8');
  // A library that is missing from `dependencies` would be bundled, and so turn up here.
  expect(noticed(read('.'))).toEqual([
    '@exodus/bytes',
    'csv-stringify',
    'entities',
    'html-encoding-sniffer',
    'hyparquet',
    'hyparquet-writer',
    'zod',
  ]);
  expect(read('.')).toContain('Permission is hereby granted');
  for (const stage of STAGES) expect(noticed(read(`lambda/${stage}`))).toContain('@aws-sdk/client-s3');
  expect(noticed(read('lambda/render'))).toEqual(expect.arrayContaining(['puppeteer-core', 'undici']));
}

/** Starts the app, and gives a function that asks it for a path. */
async function openApp(cwd, botsight) {
  const child = spawn(botsight, ['open', 'out', '--no-browser'], { cwd, env, stdio: ['ignore', 'pipe', 'ignore'] });
  onTestFinished(() => void child.kill());
  const [address] = await once(createInterface(child.stdout), 'line');
  return (path) => fetch(new URL(path, address));
}

const SOURCES = {
  async 'npm pack'() {
    const folder = dirname(scratch());
    await run(ROOT, 'npm', 'pack', '--pack-destination', folder);
    return join(folder, readdirSync(folder)[0]);
  },
  git: async () => `git+${pathToFileURL(ROOT)}`,
};

const LOAD_EVERY_CHUNK = `
  import { globSync } from 'node:fs';
  for (const file of globSync('node_modules/botsight/dist/chunk-*.js')) await import('./' + file);
`;

const PROGRAM = `
  import { App, Stack } from 'aws-cdk-lib';
  import { Template } from 'aws-cdk-lib/assertions';
  import { analyzeLogs, crawl, inspect, matchRobots, verifyAddress } from 'botsight';
  import { Botsight } from 'botsight/cdk';

  const line: number | null = matchRobots(Buffer.from('User-agent: *\\nDisallow: /'), 'Googlebot', 'https://a.test/').line;
  const pages: number = (await crawl({ seeds: process.argv.slice(2), render: 'never' })).summary.urls.pages;
  // @ts-expect-error The options are typed.
  const mistake = () => crawl({ maxPages: 'many' });

  const stack = new Stack(new App(), 'Mine');
  new Botsight(stack, 'Botsight');
  const functions = Object.keys(Template.fromStack(stack).findResources('AWS::Lambda::Function')).length;
  console.log(JSON.stringify({ line, pages, functions, rest: [analyzeLogs, inspect, verifyAddress].map((each) => typeof each) }));
`;

test.each(Object.entries(SOURCES))(
  'from %s: the command, the app, the typed library and the construct work',
  async (_, source) => {
    const project = scratch('project');
    mkdirSync(project);
    writeFileSync(join(project, 'package.json'), '{"type":"module"}');
    await run(project, 'npm', 'install', await source());
    expect(existsSync(join(project, 'node_modules/aws-cdk-lib'))).toBe(false);
    expectNotices(join(project, 'node_modules/botsight/dist'));

    const botsight = join(project, 'node_modules/.bin/botsight');
    expect(await run(project, botsight, 'demo')).toContain('report.html');
    const site = await serve({ '/': html('Raw', `<script>document.title = 'Rendered'</script>`) });
    await run(project, botsight, 'crawl', site.url, '--out', 'out');
    const output = readOutput(join(project, 'out'), site);
    expect(output.row('/').title).toBe('Rendered');
    expect(noticed(output.read('report.html'))).toContain('preact');

    const sql = 'select title from pages where status = 200';
    expect(await run(project, botsight, 'query', 'out', sql, '--csv')).toBe('title\nRendered\n');
    const ask = await openApp(project, botsight);
    expect(noticed(await (await ask('app.js')).text())).toContain('preact');
    const [{ id }] = (await (await ask('api/crawls')).json()).value.crawls;
    expect(await (await ask(`csv?${new URLSearchParams({ crawl: id, sql })}`)).text()).toContain('Rendered');

    // Each import of a library must resolve, also in the parts that nothing above has loaded.
    await run(project, process.execPath, '--input-type=module', '--eval', LOAD_EVERY_CHUNK);

    const onOwnNode = `import { matchRobots } from 'botsight';
      console.log(matchRobots('User-agent: *\\nDisallow: /a', 'Googlebot', 'https://a.test/a').line)`;
    expect(await run(project, 'node', '--input-type=module', '--eval', onOwnNode)).toBe('2\n');

    const tools = ['aws-cdk-lib', 'constructs', 'typescript', '@types/node'].map(
      (name) => `${name}@${manifest.devDependencies[name]}`,
    );
    await run(project, 'npm', 'install', ...tools);
    writeFileSync(join(project, 'main.ts'), PROGRAM);
    await run(
      project,
      process.execPath,
      'node_modules/typescript/bin/tsc',
      '--noEmit',
      '--strict',
      '--module',
      'nodenext',
      '--types',
      'node',
      'main.ts',
    );
    const result = JSON.parse(await run(project, process.execPath, 'main.ts', site.url));
    expect(result).toEqual({ line: 2, pages: 1, functions: 4, rest: ['function', 'function', 'function'] });
  },
);
