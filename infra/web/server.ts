// The web app's server: a front over `infra/app/explore`.
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { UsageError } from '../../shared/model/errors.ts';
import { crawlIdOf } from '../app/explore/crawl-list.ts';
import { inspectionPageOf } from '../app/explore/stored-page.ts';
import { Workspace } from '../app/explore/workspace.ts';
import { APP_POLICY, isAdmitted, SAFE_HEADERS } from './admission.ts';
import { ACTIONS, type Call, csvOf, READS } from './api.ts';
import script from './client/main.tsx?inline';
import css from './client/styles/app.css?inline';

/** A view is all in its request's address, and may hold a robots.txt of 500 KiB, escaped. */
const MAX_ADDRESS_BYTES = 2 * 1024 * 1024;

const PAGE = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>botsight</title>
<link rel="icon" href="data:,">
<link rel="stylesheet" href="app.css">
<script defer src="app.js"></script>
<noscript>botsight’s app needs JavaScript.</noscript>
<div id="app"></div>`;

interface Reply {
  readonly type: string;
  readonly body: string | AsyncIterable<string> | Iterable<string>;
  readonly headers?: Readonly<Record<string, string>>;
}

type Route = (call: Call, request: IncomingMessage) => Reply | Promise<Reply>;

const asJson = (answer: object): Reply => ({ type: 'application/json', body: JSON.stringify(answer) });

const ROUTES = new Map<string, Route>([
  ['GET ', () => ({ type: 'text/html', body: PAGE, headers: { 'content-security-policy': APP_POLICY } })],
  ['GET app.js', () => ({ type: 'text/javascript', body: script })],
  ['GET app.css', () => ({ type: 'text/css', body: css })],
  ['GET csv', async (call) => ({ type: 'text/csv', body: await csvOf(call) })],
  [
    'GET inspection',
    async ({ workspace, params }) => ({
      type: 'text/html',
      body: await inspectionPageOf(workspace.folderOf(params.get('crawl') ?? '')),
      // The report carries a policy of its own, which cannot say this.
      headers: { 'content-security-policy': "frame-ancestors 'none'" },
    }),
  ],
  ...Object.entries(READS).map(([name, read]): [string, Route] => [
    `GET api/${name}`,
    (call) => outcomeOf(() => read(call)),
  ]),
  ...Object.entries(ACTIONS).map(([name, act]): [string, Route] => [
    `POST api/${name}`,
    (call, request) => outcomeOf(async () => act(call, await json(request))),
  ]),
]);

/** A mistake in a query or a form is an answer like any other, and no fault of the request. */
async function outcomeOf(work: () => Promise<unknown>): Promise<Reply> {
  try {
    return asJson({ value: await work() });
  } catch (error) {
    if (error instanceof UsageError) return asJson({ error: error.message });
    throw error;
  }
}

async function answer(
  request: IncomingMessage,
  response: ServerResponse,
  home: URL,
  workspace: Workspace,
): Promise<void> {
  const refuse = (status: number, text: string): void =>
    void response.writeHead(status, { ...SAFE_HEADERS, 'content-type': 'text/plain; charset=utf-8' }).end(text);
  if (!isAdmitted(request, home))
    return refuse(403, 'Use the address that `botsight open` printed when it last started.');
  const { pathname, searchParams: params } = new URL(request.url ?? '', home);
  const route = ROUTES.get(`${request.method} ${pathname.slice(home.pathname.length)}`);
  if (!route) return refuse(404, 'There is no such page.');

  const left = new AbortController();
  response.once('close', () => left.abort());
  try {
    const { type, body, headers } = await route({ workspace, params, signal: left.signal }, request);
    response.writeHead(200, { ...SAFE_HEADERS, 'content-type': `${type}; charset=utf-8`, ...headers });
    await pipeline(typeof body === 'string' ? [body] : body, response);
  } catch (error) {
    // A download that fails part-way has been cut off, and so cannot pass for whole.
    if (!response.headersSent) refuse(error instanceof UsageError ? 400 : 500, (error as Error).message);
  }
}

export interface App extends AsyncDisposable {
  /** Holds the secret. */
  readonly url: string;
  /** Leads to `url`, once. It is for a browser's command line, which the computer's other users can read. */
  readonly onceUrl: string;
}

/** Disposing of it stops the crawls that it started, and waits for their reports. */
export async function startApp(folders: readonly string[]): Promise<App> {
  const workspace = new Workspace(folders);
  const server = createServer({ maxHeaderSize: MAX_ADDRESS_BYTES });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const secretUrl = (): URL =>
    new URL(`http://127.0.0.1:${(server.address() as AddressInfo).port}/${randomBytes(16).toString('hex')}/`);
  const [home, entrance] = [secretUrl(), secretUrl()];
  // A single crawl needs no list before it.
  const [only, ...others] = workspace.roots;
  const start = only && others.length === 0 && !workspace.home ? `?crawl=${crawlIdOf(only)}` : '';
  let hasEntered = false;
  server.on('request', (request, response) => {
    if (hasEntered || !isAdmitted(request, entrance)) return void answer(request, response, home, workspace);
    hasEntered = true;
    response.writeHead(302, { ...SAFE_HEADERS, location: home.href + start }).end();
  });
  return {
    url: home.href,
    onceUrl: entrance.href,
    async [Symbol.asyncDispose]() {
      server.close().closeAllConnections();
      await workspace[Symbol.asyncDispose]();
    },
  };
}
