// The commands that keep running are timed from the start of the process to their first answer from a crawl's tables.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { BOTSIGHT, peakMbOf } from './measure.ts';

const [NODE, LAUNCHER] = BOTSIGHT;

const since = (startedAt, pid) => ({ seconds: (performance.now() - startedAt) / 1000, peakMb: peakMbOf(pid) });

/** Asks as the app's script does: for the list of crawls, and then for the first rows of Pages. */
export async function timeOpen(folder) {
  const startedAt = performance.now();
  const server = spawn(NODE, [LAUNCHER, 'open', folder, '--no-browser']);
  const ended = once(server, 'close');
  try {
    const address = String(await Promise.race([once(server.stdout, 'data'), ended])).trim();
    async function ask(path) {
      const { value, error } = await (await fetch(`${address}api/${path}`)).json();
      if (error) throw new Error(error);
      return value;
    }
    const [{ id }] = (await ask('crawls')).crawls;
    const { rows } = await ask(`rows?${new URLSearchParams({ crawl: id, table: 'pages' })}`);
    if (rows.length === 0) throw new Error('The app gave no pages.');
    return since(startedAt, server.pid);
  } finally {
    server.kill();
    await ended;
  }
}

export async function timeMcp(folder, sql) {
  const startedAt = performance.now();
  const client = new Client({ name: 'bench', version: '1' });
  const transport = new StdioClientTransport({ command: NODE, args: [LAUNCHER, 'mcp', folder] });
  try {
    await client.connect(transport);
    const { isError, content } = await client.callTool({ name: 'query', arguments: { crawl: folder, sql } });
    if (isError) throw new Error(content[0].text);
    return since(startedAt, transport.pid);
  } finally {
    await client.close();
  }
}
