// The npm scripts and cdk.json. Each task installs and builds whatever is out of date, so a fresh clone needs no set-up.
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { endWithLauncher, isNewEnough, runOnNode, WITH_CHANNEL } from './node.mjs';

const root = fileURLToPath(new URL('../..', import.meta.url));
const [task = '', ...args] = process.argv.slice(2);

/** @param {string} path */
const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/**
 * @param {string[]} command A script and its arguments.
 * @param {import('node:child_process').SpawnOptions} [options]
 */
async function step([script = '', ...rest], options = { cwd: root }) {
  const code = await runOnNode([join(root, script), ...rest], options);
  if (code !== 0) process.exit(code);
}

/** npm's record of what it has installed, in the form of a lock file. */
const INSTALLED = 'node_modules/.package-lock.json';

/**
 * @param {string} lockFile
 * @returns {Record<string, { version?: string, optional?: boolean } | undefined>} By folder, without the project itself.
 */
function packagesIn(lockFile) {
  const { '': _project, ...packages } = JSON.parse(readFileSync(join(root, lockFile), 'utf8')).packages;
  return packages;
}

/** Whether node_modules holds just the locked versions. Optional packages, for other platforms, may be absent. */
function matchesLock() {
  const [installed, locked] = [packagesIn(INSTALLED), packagesIn('package-lock.json')];
  return Object.keys({ ...installed, ...locked }).every((folder) =>
    installed[folder] ? installed[folder].version === locked[folder]?.version : locked[folder]?.optional,
  );
}

function install() {
  if (changedAt(INSTALLED) >= changedAt('package-lock.json')) return;
  if (changedAt(INSTALLED) > 0 && matchesLock()) return utimesSync(join(root, INSTALLED), new Date(), new Date());
  // `npm install` runs the prepare script itself, and may write the lock file last.
  if (process.env.npm_command === 'install' && changedAt('node_modules/esbuild') > 0) return;
  console.error('Installing packages.');
  const command = 'npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund --loglevel=error';
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(3);
}

/** @param {'command' | 'stack'} target */
async function build(target) {
  const sources = ['functions', 'infra', 'shared'].flatMap((folder) =>
    readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((file) => join(folder, file)),
  );
  const builtAt = changedAt(`dist/.${target}`);
  if ([...sources, 'package-lock.json'].some((file) => changedAt(file) >= builtAt)) {
    await step(['infra/build/build.ts', target]);
  }
}

async function buildAll() {
  await build('command');
  await build('stack');
}

const biome = 'node_modules/@biomejs/biome/bin/biome';
const tsc = 'node_modules/typescript/bin/tsc';
/** @param {string[]} suites */
const vitest = (...suites) =>
  step(['node_modules/vitest/vitest.mjs', 'run', ...suites.map((name) => `--project=${name}`), ...args]);

/** @type {Record<string, () => Promise<void>>} */
const tasks = {
  async start() {
    await build('command');
    // npm moves to the package's root, but the user's paths are relative to where they typed the command.
    await step(['infra/launcher/botsight.mjs', ...args], { ...WITH_CHANNEL, cwd: process.env.INIT_CWD });
  },
  async cdk() {
    await buildAll();
    await step(['dist/cdk-app.js'], {});
  },
  build: buildAll,
  async package() {
    await buildAll();
    await step([tsc, '--noEmit', 'false', '--declaration', '--emitDeclarationOnly', '--outDir', 'dist/types']);
  },
  format: () => step([biome, 'check', '--write', ...args]),
  async test() {
    if (args.length === 0) {
      await step([biome, 'ci', '--error-on-warnings']);
      await step([tsc]);
      await step(['node_modules/.bin/depcruise', 'functions', 'infra', 'shared']);
      await step(['node_modules/.bin/knip', '--no-progress']);
    }
    await buildAll();
    await vitest('main', 'units');
  },
  'test:deploy': () => buildAll().then(() => vitest('deploy')),
  'test:package': () => vitest('package'),
  bench: () => buildAll().then(() => step(['test/bench/main.ts', ...args])),
};

endWithLauncher();
if (isNewEnough) {
  install();
  await tasks[task]?.();
} else {
  process.exitCode = await runOnNode([fileURLToPath(import.meta.url), task, ...args], WITH_CHANNEL);
}
