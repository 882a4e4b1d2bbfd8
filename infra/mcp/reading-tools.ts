// The tools that read a crawl that has ended.

import type { McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { UsageError } from '../../shared/model/errors.ts';
import { firstCauses } from '../../shared/report/cause-wording.ts';
import { sampledAuditsOf } from '../../shared/report/skipped-audits.ts';
import { COLUMN_TYPES } from '../../shared/store/tables/columns.ts';
import { TABLES } from '../../shared/store/tables/declarations.ts';
import type { OpenCrawl } from '../app/explore/open-crawl.ts';
import type { Workspace } from '../app/explore/workspace.ts';
import { type Answer, MAX_ROWS, toolResultOf } from './answer.ts';
import { incompleteNote } from './crawl-answers.ts';
import { crawlName } from './crawling-tools.ts';

const MAX_QUERY_SECONDS = 30;
const FINDINGS_AT_ONCE = 50;
const FIRST_CAUSES = 5;

const READS_ONLY = { readOnlyHint: true, openWorldHint: false };

export function addReadingTools(server: McpServer, workspace: Workspace): void {
  async function open(name: string): Promise<OpenCrawl> {
    const id = workspace.idOf(name);
    if ((await workspace.crawl(id)).status?.running)
      throw new UsageError('This crawl is still running. Wait for it with status, or stop it.');
    return workspace.open(id);
  }

  server.registerTool(
    'findings',
    {
      description:
        'What a crawl found, worst first. With an id: why that finding matters, its fix, and its URLs with their evidence.',
      inputSchema: z.strictObject({
        crawl: crawlName,
        id: z.string().optional().describe('Such as broken-link'),
        offset: z.int().min(0).default(0).describe('With an id: how many rows to pass over'),
      }),
      annotations: READS_ONLY,
    },
    ({ crawl, id, offset }) =>
      toolResultOf(async () =>
        id === undefined ? allFindings(await open(crawl)) : oneFinding(await open(crawl), id, offset),
      ),
  );

  server.registerTool(
    'query',
    {
      description: `One DuckDB SELECT over a crawl’s tables: ${TABLES.map(({ name }) => name).join(', ')}. Without sql, describes their columns. At most ${MAX_ROWS} rows come back, so count and group in SQL.`,
      inputSchema: z.strictObject({ crawl: crawlName, sql: z.string().optional() }),
      annotations: READS_ONLY,
    },
    ({ crawl, sql }, { mcpReq }) =>
      toolResultOf(async () => (sql === undefined ? describeTables() : query(await open(crawl), sql, mcpReq.signal))),
  );
}

async function allFindings(crawl: OpenCrawl): Promise<Answer> {
  const summary = await crawl.summary();
  const { complete, failure, findings, skippedAudits } = summary;
  const { first, total } = firstCauses(summary, FIRST_CAUSES);
  if (failure) throw new UsageError(`Nothing was checked, because the crawl failed: ${failure}`);
  return {
    notes: [incompleteNote(complete), `mendFirst has at most ${FIRST_CAUSES} causes. All are in the causes table.`],
    data: {
      findings: findings.map(({ id, severity, title, urls, examples }) => ({
        id,
        severity,
        title,
        urls,
        example: examples[0],
      })),
      causes: total,
      mendFirst: first.map(({ cause }) => cause),
      notChecked: skippedAudits,
      ...(summary.urls.notSampled && { checkedOnlyOnRenderedPages: sampledAuditsOf(summary) }),
    },
  };
}

async function oneFinding(crawl: OpenCrawl, id: string, offset: number): Promise<Answer> {
  const { complete, findings, skippedAudits } = await crawl.summary();
  if (skippedAudits.includes(id)) throw new UsageError(`This crawl could not check for ${id}.`);
  const group = findings.find((found) => found.id === id);
  if (!group) throw new UsageError(`This crawl has no finding ${id}. Call findings without an id to see those it has.`);

  const session = await crawl.session();
  const from = 'from findings where id = $id and accepted is not true';
  const [{ rows: totals }, { rows }] = await Promise.all([
    session.query(`select count(*) as total ${from}`, { parameters: { id } }),
    session.query(`select url, target, evidence ${from} order by all limit ${FINDINGS_AT_ONCE} offset $offset`, {
      parameters: { id, offset },
    }),
  ]);
  const total = Number(totals[0]?.total);
  const { severity, title, why, fix, urls } = group;
  return {
    notes: [
      incompleteNote(complete),
      offset + rows.length < total && `This answer is cut: there are ${total} rows. Call again with a larger offset.`,
    ],
    data: { id, severity, title, why, fix, urls, total, offset, rows },
  };
}

async function query(crawl: OpenCrawl, sql: string, cancelled: AbortSignal): Promise<Answer> {
  const session = await crawl.session();
  const timeout = AbortSignal.timeout(MAX_QUERY_SECONDS * 1000);
  const { rows, cut } = await session
    .query(sql, { limit: MAX_ROWS, signal: AbortSignal.any([cancelled, timeout]) })
    .catch((error: Error) => {
      throw timeout.aborted ? new UsageError(`The query was ended after ${MAX_QUERY_SECONDS} seconds.`) : error;
    });
  return {
    notes: [
      incompleteNote(session.complete),
      ...session.notImported(sql),
      cut &&
        `This answer is cut: the query has over ${MAX_ROWS} rows. Use count(*), or ORDER BY with LIMIT and OFFSET.`,
    ],
    data: { rows },
  };
}

function describeTables(): Answer {
  const tables = TABLES.map(({ name, rowForEach, columns }) => ({
    name,
    rowForEach,
    columns: Object.entries(columns).map(
      ([column, { type, meaning }]) => `${column} ${COLUMN_TYPES[type].sql}: ${meaning}`,
    ),
  }));
  return { data: { tables } };
}
