import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { expect, test } from 'vitest';
import { judgeCrawl } from '../../../shared/analysis/judge.ts';
import { thisThread } from '../../../shared/analysis/tasks.ts';
import { botsight, scratch } from '../../support/command.ts';
import { anchors, times } from '../../support/pages.ts';
import { answer, judge, moved, page, sitemap, skipped } from '../../support/records.ts';

const FILES = ['pages.jsonl', 'pages.csv', 'findings.jsonl', 'links.csv', 'diff.json', 'summary.json', 'findings.csv'];
const resultsIn = (folder) => FILES.map((file) => readFileSync(join(folder, file), 'utf8'));

/** A batch for each record, which makes three parts and is enough for threads. */
async function judgeInParts() {
  const paths = times(45, (index) => `/${(index * 7) % 45}`);
  const site = (head) => [
    page('/', anchors(...paths, '/old', '/later')),
    ...paths.map((path, index) => page(path, anchors('/', '/gone'), index % 20 === 0 ? head : '')),
    moved('/old', '/0'),
    answer('/gone', 404),
    sitemap(paths),
  ];
  const previous = await judge(site(''));
  const options = { previous, batchSize: 1, unvisited: [skipped('/later', 'excluded')] };
  return { previous, ...(await judge(site('<meta name="robots" content="noindex">'), options)) };
}

test('tasks give the same results when all that they share goes through bytes, as it would through blobs', async () => {
  const { crawl, previous, folder, holders } = await judgeInParts();
  expect(holders('no-longer-indexable')).toHaveLength(3);
  const expected = resultsIn(folder);
  const stored = (value) => deserialize(serialize(value));
  const run = async (name, crawl, out, input) => stored(await thisThread.run(name, crawl, out, stored(input)));
  await judgeCrawl(crawl, { previous: previous.crawl, workers: { count: 3, run } });
  expect(resultsIn(folder)).toEqual(expected);
  expect(readdirSync(join(folder, 'data/drafts'))).toEqual([]);
});

test('threads give the same results, and tell of a damaged folder in the same words', async () => {
  const { folder } = await judgeInParts();
  const copy = join(scratch(), 'copy');
  cpSync(folder, copy, { recursive: true });
  await botsight(['report', copy]);
  expect(resultsIn(copy)).toEqual(resultsIn(folder));

  rmSync(join(copy, 'data/fetch/000030.zst'));
  const { stderr } = await botsight(['report', copy], { exit: 2 });
  expect(stderr).toContain('000030.zst');
});
