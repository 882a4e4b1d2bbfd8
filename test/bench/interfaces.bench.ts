// Every feature through the command and, where it has one, the library, on a small and a large input. Whole processes.
// INPUT picks the sites whose names hold it, as in INPUT=Apache.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { rangeFiles, writeFolder } from '../support/logs.ts';
import { sitemapOf, times } from '../support/pages.ts';
import { timeMcp, timeOpen } from './first-answers.ts';
import { serveGeneratedSite } from './generated-site.ts';
import { combinedLine } from './log-data.ts';
import { BOTSIGHT, demand, freshPath, jsonLines, medianRun, timeProcess, usingLibrary } from './measure.ts';
import { serveManual } from './web-server.ts';

const command = (...args) => [...BOTSIGHT, ...args];
const library = (call) => usingLibrary(`await botsight.${call}`);

function fileOf(name, content) {
  const path = freshPath(name);
  writeFileSync(path, content);
  return path;
}

const robotsFile = (rules) =>
  fileOf(
    'robots.txt',
    `User-agent: *\n${times(rules, (index) => `Disallow: /section-${index + 1}/*.pdf$`).join('\n')}\nDisallow: /section-3/`,
  );
const sitemapFile = (urls) =>
  fileOf('sitemap.xml', sitemapOf(...times(urls, (index) => `https://shop.test/item/${index}`)).body);

const QUESTION = 'select target, count(*) as pages from links group by all order by pages desc limit 50';
const HITS_PER_PAGE = 10;
/** One rule of each kind. The first two need every page's tree. */
const RULES = {
  firstLink: { css: 'a[href]', attribute: 'href' },
  paragraphs: { xpath: 'count(//p)' },
  lastWord: { regex: '(\\w+)\\W*</p>' },
  name: { jsonld: 'Article.name' },
};

/** For a command that changes the crawl, and would have less to do the second time. */
function copyOf(folder) {
  const copy = freshPath();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

/** The arguments that import clicks for each of a crawl's URLs, and a log of Googlebot's visits to them. */
function importsFor(folder) {
  const urls = jsonLines(readFileSync(join(folder, 'pages.jsonl'), 'utf8')).map(({ url }) => new URL(url));
  const clicks = urls.map((url, row) => `"${url}",${row % 100},1000,${(row % 100) / 10}%,5\n`);
  const visits = times(urls.length * HITS_PER_PAGE, (line) =>
    combinedLine({ at: Date.UTC(2026, 10) + line * 10_000, url: urls[line % urls.length].pathname }),
  );
  return [
    fileOf('Pages.csv', `Top pages,Clicks,Impressions,CTR,Position\n${clicks.join('')}`),
    ...['--logs', fileOf('access.log', visits.join(''))],
    ...['--method', 'ranges', '--ranges', writeFolder(freshPath(), rangeFiles())],
  ];
}

export async function run({ json }) {
  const results = {};
  async function record(job, input, measure, runs = 3) {
    const { seconds, peakMb } = await medianRun(runs, measure);
    results[`${job}: ${input}`] = { seconds: Number(seconds.toFixed(3)), peakMb };
    return seconds;
  }
  const time = (job, input, makeCommand, runs) => record(job, input, () => timeProcess(makeCommand()), runs);

  const bare = await time('node', 'an empty script', () => [process.execPath, '-e', ''], 9);
  const starts = [await time('--help', 'command', () => command('--help'), 9)];
  for (const [input, path] of [
    ['10 rules', robotsFile(10)],
    ['10,000 rules', robotsFile(10_000)],
  ]) {
    starts.push(await time('robots', input, () => command('robots', path, 'https://shop.test/a'), 9));
    await time('matchRobots()', input, () =>
      library(`matchRobots(fs.readFileSync('${path}'), 'Googlebot', 'https://shop.test/a')`),
    );
  }
  for (const [input, path] of [
    ['100 URLs', sitemapFile(100)],
    ['50,000 URLs', sitemapFile(50_000)],
  ]) {
    await time('sitemap', input, () => command('sitemap', path));
  }

  await using apache = await serveManual('apache');
  await using sqlite = await serveManual('sqlite');
  using large = await serveGeneratedSite(20_000);
  const alone = ['--no-third-party', '--out'];
  const proposal = robotsFile(10);
  const rules = fileOf('rules.json', JSON.stringify({ extract: RULES }));
  for (const [input, { url }, runs] of [
    ['Apache manual', apache, 3],
    ['SQLite manual', sqlite, 3],
    ['20,000 pages', large, 1],
  ]) {
    if (!input.includes(process.env.INPUT ?? '')) continue;
    const folders = [];
    const folder = () => folders[folders.push(freshPath()) - 1];
    await time(
      'crawl --render never',
      input,
      () => command('crawl', url, '--render', 'never', ...alone, folder()),
      runs,
    );
    await time(
      'crawl()',
      input,
      () => library(`crawl({ seeds: '${url}', render: 'never', thirdParty: false, out: '${folder()}' })`),
      runs,
    );
    await time(
      'crawl --previous',
      input,
      () => command('crawl', url, '--render', 'never', '--previous', folders[0], ...alone, freshPath()),
      runs,
    );
    await time('crawl', input, () => command('crawl', url, ...alone, freshPath()), 1);
    await time('crawl --parity', input, () => command('crawl', url, '--parity', ...alone, freshPath()), 1);
    await time('inspect', input, () => command('inspect', url, ...alone, freshPath()), runs);
    await time(
      'inspect()',
      input,
      () => library(`inspect('${url}', { thirdParty: false, out: '${freshPath()}' })`),
      runs,
    );
    await time('report', input, () => command('report', folders[0]), runs);
    await time('diff', input, () => command('diff', folders[0], folders[1]), runs);
    await time('what-if', input, () => command('what-if', folders[0], '--robots-txt', proposal), runs);
    for (const format of ['junit', 'documents'])
      await time(`export ${format}`, input, () => command('export', folders[0], '--format', format), runs);

    await time('query', input, () => command('query', folders[0], QUESTION));
    await record('open, to the first rows', input, () => timeOpen(folders[0]));
    await record('mcp, to the first query’s result', input, () => timeMcp(folders[0], QUESTION));
    const imports = importsFor(folders[0]);
    await time('import', input, () => command('import', copyOf(folders[0]), ...imports), runs);
    await time('report with new rules', input, () => command('report', copyOf(folders[0]), '--config', rules), runs);
  }

  if (json) console.log(JSON.stringify(results));
  else console.table(results);
  demand(Math.max(...starts) <= 2 * bare + 0.1, '--help and robots within twice a bare node start plus 100 ms');
}
