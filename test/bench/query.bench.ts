// Times `botsight query` on made-up tables. PAGES sets their size.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { LINKS_PER_PAGE, PAGE_COUNT, storeCrawl, urlOf } from './made-up-tables.ts';
import { BOTSIGHT, demand, freshPath, medianRun, timeProcess } from './measure.ts';

const QUESTIONS = {
  'search and sort': `select url, title from pages where title ilike '%jasmine kettle%' order by words desc limit 50`,
  'inlinks of a page': `select source, text, position from links where target = '${urlOf(PAGE_COUNT >> 1)}'`,
  'links on a page': `select target, text, position from links where source = '${urlOf(PAGE_COUNT >> 1)}'`,
};

export async function run({ json }) {
  const folder = freshPath();
  const startedAt = performance.now();
  await storeCrawl(folder);
  const writeSeconds = Math.round((performance.now() - startedAt) / 1000);
  const tables = join(folder, 'tables');
  const megabytes = Math.round(
    readdirSync(tables).reduce((sum, file) => sum + statSync(join(tables, file)).size, 0) / 1e6,
  );

  const queries = [];
  for (const [question, sql] of Object.entries(QUESTIONS)) {
    const { seconds, peakMb, stdout } = await medianRun(3, () =>
      timeProcess([...BOTSIGHT, 'query', folder, sql, '--json']),
    );
    queries.push({ question, rows: JSON.parse(stdout).length, seconds: Number(seconds.toFixed(2)), peakMb });
  }
  const size = { pages: PAGE_COUNT, links: PAGE_COUNT * LINKS_PER_PAGE, megabytes, writeSeconds };
  if (json) console.log(JSON.stringify({ ...size, queries }));
  else for (const rows of [[size], queries]) console.table(rows);
  for (const { question, rows, seconds } of queries) demand(rows > 0 && seconds < 1, `${question} within a second`);
}
