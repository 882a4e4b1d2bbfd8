import { type ChildProcess, execFile } from 'node:child_process';
import { once } from 'node:events';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { type Browser, type Connection, launch } from 'puppeteer-core';
import { WorkError } from '../../../shared/model/errors.ts';
import { type Executable, findExecutable, isLambda } from './executable.ts';
import { scratchFolder } from './scratch-folder.ts';

export interface Chromium {
  readonly browser: Browser;
  readonly connection: Connection;
  /** The headless shell can draw a frame on request in a minimised window. The full Chrome cannot. */
  readonly canHideTabs: boolean;
  /** The profile holds nothing to save, and an orderly shutdown can hang. */
  kill(): Promise<void>;
}

const DISABLED_FEATURES = [
  // A tab keeps one process and one frame for all its pages and their frames: they share its clock and interception.
  'BackForwardCache',
  'IsolateOrigins',
  'ProactivelySwapBrowsingInstance',
  'RenderDocument',
  'SpareRendererForSitePerProcess',
  // Which addresses a page may reach is for the crawl's address guard to say.
  'LocalNetworkAccessChecks',
];

const FLAGS = [
  // No name or address resolves, so whatever escapes interception, such as a preconnect, goes nowhere.
  '--host-resolver-rules=MAP * ~NOTFOUND',
  '--no-proxy-server',
  '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  '--block-new-web-contents',
  '--deny-permission-prompts',
  '--disable-3d-apis',
  '--disable-shared-workers',
  '--disable-site-isolation-trials',
  '--in-process-gpu',
  '--disable-gpu',
  `--disable-features=${DISABLED_FEATURES}`,
];

/** Puppeteer holds each message whole, and past the longest string that V8 allows it would bring this process down. */
const MAX_MESSAGE_BYTES = 200 * 1024 * 1024;

/** A function's Chromium is on a fast disk, and someone may be waiting to hear that it hangs. */
const START_MS = { lambda: 15_000, elsewhere: 60_000 };
const COMPLAINT_MS = 4000;
const MAX_COMPLAINT_LENGTH = 800;

const flagsFor = (sandbox: boolean): string[] => (sandbox ? FLAGS : [...FLAGS, '--no-sandbox', '--no-zygote']);

/** Pages run other people's code, so no credential is passed on. */
const environmentOf = ({ env }: Executable, profile: string): NodeJS.ProcessEnv => ({
  HOME: profile,
  TMPDIR: profile,
  SystemRoot: process.env.SystemRoot,
  ...env,
});

const newProfile = (): Promise<string> => scratchFolder(tmpdir(), 'botsight-profile');

const remove = (profile: string): Promise<void> =>
  rm(profile, { recursive: true, force: true, maxRetries: 5 }).catch(() => {});

export async function launchChromium(env: NodeJS.ProcessEnv): Promise<Chromium> {
  const executable = await findExecutable(env);
  const sandbox = !isLambda(env) && process.getuid?.() !== 0 && env.BOTSIGHT_NO_SANDBOX !== '1';
  const withinMs = START_MS[isLambda(env) ? 'lambda' : 'elsewhere'];
  try {
    return await start(executable, sandbox, withinMs);
  } catch (cause) {
    // Chromium gives no reason over the pipe, so a start with no page to load tells the two causes apart.
    const unsandboxed = sandbox && (await start(executable, false, withinMs).catch(() => false as const));
    if (unsandboxed) await unsandboxed.kill();
    const remedy = isLambda(env) ? 'Until it does,' : 'Set CHROME_PATH to a Chrome that runs here, or';
    const advice = unsandboxed
      ? "Chromium's sandbox cannot start here. Allow unprivileged user namespaces, set CHROME_PATH to an installed Chrome, or, for sites that you trust, set BOTSIGHT_NO_SANDBOX=1."
      : `Chromium at ${executable.path} did not start (${(await complaintOf(executable)) || (cause as Error).message}). ${remedy} use --render never.`;
    throw new WorkError(advice, { cause });
  }
}

/** Puppeteer drops what a Chromium says as it fails, so it is run once more by itself. Empty if it says nothing. */
async function complaintOf(executable: Executable): Promise<string> {
  const profile = await newProfile();
  const args = [...flagsFor(false), '--headless', `--user-data-dir=${profile}`, '--dump-dom', 'about:blank'];
  const options = { env: environmentOf(executable, profile), timeout: COMPLAINT_MS, killSignal: 'SIGKILL' } as const;
  const complaint = await new Promise<string>((resolve) => {
    execFile(executable.path, args, options, (error, _stdout, stderr) => {
      const ending = error && !error.killed && `it ended with ${error.signal ?? error.code}`;
      resolve([stderr.trim().slice(0, MAX_COMPLAINT_LENGTH).replace(/\s+/g, ' '), ending].filter(Boolean).join('; '));
    });
  });
  await remove(profile);
  return complaint;
}

/** Chromium runs in a process group of its own, so Ctrl-C does not reach it, and it exits when its pipe closes. */
async function start(executable: Executable, sandbox: boolean, withinMs: number): Promise<Chromium> {
  const profile = await newProfile();
  const removeProfile = (): Promise<void> => remove(profile);
  const hung = new AbortController();
  const timer = setTimeout(() => hung.abort(), withinMs);
  const browser = await launch({
    executablePath: executable.path,
    args: flagsFor(sandbox),
    ignoreDefaultArgs: ['--disable-popup-blocking', '--disable-ipc-flooding-protection', 'about:blank'],
    headless: 'shell',
    pipe: true,
    userDataDir: profile,
    env: environmentOf(executable, profile),
    signal: hung.signal,
    handleSIGINT: false,
    handleSIGTERM: false,
    handleSIGHUP: false,
    // Tabs are driven through bare sessions: Puppeteer's page objects listen to far more than is needed.
    targetFilter: (target) => target.type() === 'browser',
    waitForInitialPage: false,
    protocolTimeout: 0,
  })
    .catch(async (error) => {
      await removeProfile();
      throw hung.signal.aborted ? new Error(`no answer in ${withinMs / 1000} s`) : error;
    })
    .finally(() => clearTimeout(timer));

  const child = browser.process() as ChildProcess;
  const gone = once(child, 'exit').then(removeProfile, removeProfile);
  const kill = (): Promise<void> => {
    child.kill('SIGKILL');
    return gone;
  };
  let messageBytes = 0;
  child.stdio[4]?.on('data', (chunk: Buffer) => {
    messageBytes = chunk.includes(0) ? 0 : messageBytes + chunk.length;
    if (messageBytes > MAX_MESSAGE_BYTES) kill();
  });

  const connection = (await browser.target().createCDPSession()).connection() as Connection;
  await connection.send('Target.setAutoAttach', { autoAttach: false, waitForDebuggerOnStart: false, flatten: true });
  await connection.send('Target.setDiscoverTargets', { discover: false });
  const canHideTabs = process.platform === 'linux' && (await browser.version()).startsWith('HeadlessChrome/');
  return { browser, connection, canHideTabs, kill };
}
