// What the app's script can ask for. It takes its types from here.

import type { Diff } from '../../shared/model/comparison.ts';
import { UsageError } from '../../shared/model/errors.ts';
import { changesIn } from '../../shared/report/changes.ts';
import { CHANGE_COLUMNS, changeRowsOf } from '../../shared/report/html/crawl/change-rows.ts';
import { LIST_COLUMNS } from '../../shared/report/html/crawl/list-rows.ts';
import { readView } from '../../shared/report/html/data-table/table-view.ts';
import { skippedTitlesOf } from '../../shared/report/skipped-audits.ts';
import type { OpenCrawl } from '../app/explore/open-crawl.ts';
import { hitsByDepth, segmentVerdicts } from '../app/explore/pictures.ts';
import { queryRelation, tableRelation } from '../app/explore/relations.ts';
import { listedRows, type Rows, sqlRows } from '../app/explore/rows.ts';
import type { Relation } from '../app/explore/select-rows.ts';
import { kindOfSqlType } from '../app/explore/select-rows.ts';
import { detailsOf, htmlOf, robotsTxtOf, viewsOf } from '../app/explore/stored-page.ts';
import type { Workspace } from '../app/explore/workspace.ts';
import type { Replay } from '../app/results/what-if.ts';
import { EFFECT_COLUMNS, EFFECTS, effectRowsOf } from './effects.ts';

export interface Call {
  readonly workspace: Workspace;
  readonly params: URLSearchParams;
  /** The browser no longer waits for the answer. */
  readonly signal: AbortSignal;
}

function param({ params }: Call, name: string): string {
  const value = params.get(name);
  if (value === null) throw new UsageError(`The request has no ${name}.`);
  return value;
}

const crawlOf = (call: Call): OpenCrawl => call.workspace.open(param(call, 'crawl'));

async function diffOf(call: Call): Promise<Diff> {
  const since = call.params.get('since');
  const diff = await crawlOf(call).diff(since ? call.workspace.folderOf(since) : undefined);
  if (!diff) throw new UsageError('This crawl was not compared with another.');
  return diff;
}

const replayOf = (call: Call): Promise<Replay> => crawlOf(call).replay(param(call, 'robots'), call.signal);

function relationOf(call: Call): Promise<Relation> {
  const sql = call.params.get('sql');
  return sql ? queryRelation(crawlOf(call), sql, call.signal) : tableRelation(crawlOf(call), param(call, 'table'));
}

async function rowsOf(call: Call): Promise<Rows> {
  const table = call.params.get('table');
  if (table === 'changes') return listedRows(changeRowsOf(await diffOf(call)), CHANGE_COLUMNS);
  if (table === 'list') return listedRows(await crawlOf(call).list(), LIST_COLUMNS);
  if (table === 'effects') return listedRows(effectRowsOf(await replayOf(call)), EFFECT_COLUMNS);
  return sqlRows(crawlOf(call), await relationOf(call), call.params.getAll('searched'), call.signal);
}

export const csvOf = async (call: Call): Promise<ReturnType<Rows['csv']>> =>
  (await rowsOf(call)).csv(readView(call.params, 'rows'));

/** By GET. They change nothing that a user would see. */
export const READS = {
  crawls: async ({ workspace }: Call) => ({
    roots: workspace.roots,
    canStart: workspace.home !== undefined,
    crawls: await workspace.crawls(),
  }),
  async crawl(call: Call) {
    const crawl = await call.workspace.crawl(param(call, 'crawl'));
    const isJudged = crawl.summary && !crawl.status?.running && crawl.status?.phase !== 'crawling';
    // After an interrupted resume, the results in the folder are those of the round before.
    const summary = isJudged ? await crawlOf(call).summary() : undefined;
    return { ...crawl, results: summary && { summary, folder: crawl.folder, skippedTitles: skippedTitlesOf(summary) } };
  },
  page: (call: Call) => detailsOf(crawlOf(call), param(call, 'url'), call.signal),
  columns: async (call: Call) =>
    (await relationOf(call)).columns.map(({ name, type }) => ({ name, type: kindOfSqlType(type) })),
  rows: async (call: Call) => (await rowsOf(call)).page(readView(call.params, 'rows')),
  segments: (call: Call) => segmentVerdicts(crawlOf(call), call.signal),
  hitsByDepth: (call: Call) => hitsByDepth(crawlOf(call), call.signal),
  views: (call: Call) => viewsOf(crawlOf(call).folder, param(call, 'url')),
  html: (call: Call) => htmlOf(crawlOf(call).folder, param(call, 'url'), call.signal),
  changes: async (call: Call) => changesIn(await diffOf(call)),
  robots: async (call: Call) => robotsTxtOf(crawlOf(call).folder, `${(await crawlOf(call).summary()).origin}/`),
  async replay(call: Call) {
    const replay = await replayOf(call);
    return { warnings: replay.warnings, counts: EFFECTS.map(({ key }) => replay[key].length) };
  },
};

/** By POST, with a JSON body. Each gives the id of its crawl. */
export const ACTIONS = {
  start: (call: Call, body: unknown) => call.workspace.start(body),
  resume: (call: Call, body: unknown) =>
    call.workspace.resume(param(call, 'crawl'), body).then(() => param(call, 'crawl')),
  stop: (call: Call) => call.workspace.stop(param(call, 'crawl')).then(() => param(call, 'crawl')),
};
