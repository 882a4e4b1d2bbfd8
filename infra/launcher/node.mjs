// Plain JavaScript, because this runs on whatever Node the user has, before anything is installed or built.
import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { createRequire } from 'node:module';
import { constants, homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

const REQUIRED_MAJOR = 24;
const SIGNALS = /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP']);

/** @returns {typeof import('node:child_process')} It takes time to load, and a Node that is new enough needs none of it. */
const processes = () => createRequire(import.meta.url)('node:child_process');

export const isNewEnough = Number.parseInt(process.versions.node, 10) >= REQUIRED_MAJOR;

export const TOO_OLD = `botsight needs Node ${REQUIRED_MAJOR}, and this is Node ${process.versions.node}.`;

export const cacheFolder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'botsight');

/**
 * The path of a Node that is new enough: this one, or a copy from conda-forge in the user's cache.
 * @returns {string}
 */
function findNode() {
  if (isNewEnough) return process.execPath;
  const prefix = join(cacheFolder, `node${REQUIRED_MAJOR}`);
  const node = process.platform === 'win32' ? join(prefix, 'node.exe') : join(prefix, 'bin', 'node');
  if (existsSync(node)) return node;

  if (processes().spawnSync('micromamba', ['--version']).status === 0) {
    console.error(`${TOO_OLD} Installing it from conda-forge into ${prefix}.`);
    // A cleaner may have emptied the cache and left the link.
    if (!existsSync(node)) rmSync(prefix, { recursive: true, force: true });
    installNode(prefix);
    if (existsSync(node)) return node;
  }
  console.error(`${TOO_OLD}\nGet it from https://nodejs.org/en/download, or run: nvm install ${REQUIRED_MAJOR}`);
  process.exit(3);
}

/**
 * Installs into a folder of its own, and links `prefix` to that once it is whole. So neither an interruption nor a
 * second launcher can leave half a Node there.
 * @param {string} prefix
 */
function installNode(prefix) {
  const folder = `${prefix}-${Date.now()}-${process.pid}`;
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  const create = ['create', '--yes', '--quiet', '--prefix', folder, ...channel, `nodejs=${REQUIRED_MAJOR}`];
  try {
    processes().execFileSync('micromamba', create, { stdio: ['ignore', 2, 2] });
    symlinkSync(folder, prefix, 'junction');
  } catch {
    // micromamba has said what went wrong, or another launcher came first.
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * Runs a script on that Node, which also comes first on the script's PATH.
 * @param {string[]} args
 * @param {import('node:child_process').SpawnOptions} [options]
 * @returns {Promise<number>} The exit code.
 */
export function runOnNode(args, options) {
  const node = findNode();
  const env = { ...process.env, PATH: `${dirname(node)}${delimiter}${process.env.PATH}` };
  const child = processes().spawn(node, args, { stdio: 'inherit', env, ...options });
  /** @param {NodeJS.Signals} signal */
  const forward = (signal) => child.kill(signal);
  for (const signal of SIGNALS) process.on(signal, forward);
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('exit', (code, signal) => {
      for (const each of SIGNALS) process.off(each, forward);
      resolve(signal ? 128 + constants.signals[signal] : (code ?? 1));
    });
  });
}

/**
 * SIGKILL cannot be passed on, but it closes this channel. For a script that calls `endWithLauncher`.
 * @type {import('node:child_process').SpawnOptions}
 */
export const WITH_CHANNEL = { stdio: ['inherit', 'inherit', 'inherit', 'ipc'] };

export function endWithLauncher() {
  const end = () => process.kill(process.pid, 'SIGKILL');
  if (process.connected === false) end();
  process.on('disconnect', end).channel?.unref();
}
