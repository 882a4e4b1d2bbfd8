// The tools that send requests, and those that follow and end that work.
import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { CRAWLING_AGENTS } from '../../shared/googlebot/crawlers.ts';
import { UsageError } from '../../shared/model/errors.ts';
import { stateOf } from '../app/explore/crawl-state.ts';
import type { Workspace } from '../app/explore/workspace.ts';
import { readInspection } from '../app/inspection.ts';
import { type Answer, toolResultOf } from './answer.ts';
import { crawlAnswer, inspectionAnswer, listEntryOf } from './crawl-answers.ts';

/** Clients commonly give up on a call after a minute. */
const MAX_WAIT_SECONDS = 45;
/** Enough for a small site to finish, and for a wrong URL to fail. */
const FIRST_WAIT_SECONDS = 5;
/** Each crawl has the whole request rate to itself. */
const MAX_RUNNING = 3;

export const crawlName = z.string().describe('The folder of a crawl, as crawl or status gave it');

const request = {
  url: z.string().describe('An http:// or https:// URL'),
  agent: z.enum(CRAWLING_AGENTS).optional().describe('Which of Google’s crawlers to be. By default, smartphone'),
  render: z.enum(['auto', 'sample', 'always', 'never']).optional().describe('Whether pages are rendered in Chromium'),
};

const patterns = z.array(z.string()).optional();

// No option names a file, a proxy, a login, a private host or a faster rate: those are the user's to give.
const crawlInput = z.strictObject({
  ...request,
  maxPages: z.int().min(1).default(1000).describe('A site takes about a minute for each 300 URLs'),
  include: patterns.describe('Crawl only these robots.txt-style patterns, such as /blog/*'),
  exclude: patterns.describe('Leave out these patterns'),
  parity: z.boolean().optional().describe('Also fetch each page as the other device, and compare'),
  previous: crawlName.optional().describe('The folder of an earlier crawl to compare with'),
});

const SENDS_REQUESTS = { destructiveHint: false, openWorldHint: true };

export function addCrawlingTools(server: McpServer, workspace: Workspace): void {
  async function answerAfter(seconds: number, id: string): Promise<Answer> {
    await workspace.ended(id, seconds * 1000);
    const crawl = await workspace.crawl(id);
    if (crawl.mode !== 'inspect' || stateOf(crawl) !== 'finished') return crawlAnswer(crawl);
    return inspectionAnswer(crawl.folder, (await readInspection(crawl.folder)).inspection);
  }

  async function start(url: string, order: object, seconds: number): Promise<Answer> {
    if (workspace.running >= MAX_RUNNING)
      throw new UsageError(`${MAX_RUNNING} crawls are already running. Wait for one with status, or stop it.`);
    return answerAfter(seconds, await workspace.start({ ...order, seeds: [url] }));
  }

  server.registerTool(
    'crawl',
    {
      description:
        'Start crawling a site as Googlebot does. It goes on in the background: call status until it has ended, and then findings or query.',
      inputSchema: crawlInput,
      annotations: SENDS_REQUESTS,
    },
    ({ url, previous, ...options }) =>
      toolResultOf(() =>
        start(url, { ...options, previous: previous && workspace.idOf(previous) }, FIRST_WAIT_SECONDS),
      ),
  );

  server.registerTool(
    'inspect',
    {
      description:
        'What Google gets from one URL, on a smartphone and a desktop: whether it can be indexed and why, robots.txt, redirects, findings, failed resources and the console.',
      inputSchema: z.strictObject(request),
      annotations: SENDS_REQUESTS,
    },
    ({ url, ...options }) => toolResultOf(() => start(url, { ...options, inspect: true }, MAX_WAIT_SECONDS)),
  );

  server.registerTool(
    'status',
    {
      description: 'A crawl’s progress, or its summary once it has ended. Without a crawl, lists all, newest first.',
      inputSchema: z.strictObject({
        crawl: crawlName.optional(),
        waitSeconds: z.number().min(0).max(MAX_WAIT_SECONDS).default(20).describe('How long to wait for the end'),
      }),
      annotations: { readOnlyHint: true, openWorldHint: false },
    },
    ({ crawl, waitSeconds }) =>
      toolResultOf(async () =>
        crawl === undefined
          ? { data: { folders: workspace.roots, crawls: (await workspace.crawls()).map(listEntryOf) } }
          : answerAfter(waitSeconds, workspace.idOf(crawl)),
      ),
  );

  server.registerTool(
    'stop',
    {
      description: 'End a running crawl. What it has fetched is judged and kept.',
      inputSchema: z.strictObject({ crawl: crawlName }),
      annotations: { destructiveHint: false, idempotentHint: true, openWorldHint: false },
    },
    ({ crawl }) =>
      toolResultOf(async () => {
        const id = workspace.idOf(crawl);
        await workspace.stop(id);
        return answerAfter(MAX_WAIT_SECONDS, id);
      }),
  );
}
