// Whole processes on real manuals behind nginx, without rendering or assets. botsight also writes its WARC files and report.
// PEERS=none leaves out the slow peers. RELEASE names a built checkout of the first release, or is `none`.
import { copyFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { BOTSIGHT, demand, freshPath, medianRun, timeProcess } from './measure.ts';
import { builtCommit, condaEnvironment, npmPackages, RELEASE_COMMIT } from './tools.ts';
import { serveManual } from './web-server.ts';

const RUNS = Number(process.env.RUNS ?? 5);
/** A peer takes up to a minute, and its time varies little. */
const PEER_RUNS = Number(process.env.PEER_RUNS ?? 1);
const MUST_REACH = 5;
const MOST_WITH_RULES = 1.5;
/** Medians of one program differ by about this much. */
const NOISE = 1.05;

/** A shop's rules. A manual has no such attributes, so few of its pages need a tree. */
const RULES = {
  price: { css: '.price' },
  image: { css: 'meta[property="og:image"]', attribute: 'content' },
  author: { xpath: '//meta[@name="author"]/@content' },
  sku: { jsonld: 'Product.sku' },
  tag: { regex: 'G-[A-Z0-9]+' },
};

/** Rules that find something, so that every page needs one. */
const MATCHING_RULES = {
  ...RULES,
  price: { css: 'title' },
  image: { css: 'link[rel="next"]', attribute: 'href' },
  author: { xpath: '//meta[@name="generator"]/@content' },
};

/** The dearest case, in which every page is parsed to its end. It has no limit. */
const WHOLE_PAGE_RULES = { ...MATCHING_RULES, author: { xpath: 'count(//a)' } };

function peers() {
  if (process.env.PEERS === 'none') return {};
  const script = join(npmPackages('crawlee-cheerio', ['crawlee@3']), 'crawler.mjs');
  copyFileSync(join(import.meta.dirname, 'peers/cheerio-crawler.mjs'), script);
  const python = join(condaEnvironment('scrapy', ['python=3.12', 'scrapy']), 'bin/python');
  const spider = [python, join(import.meta.dirname, 'peers/spider.py')];
  return { crawlee: [process.execPath, script], scrapy: spider, tunedScrapy: [...spider, '--tuned'] };
}

function withRules(extract) {
  const file = freshPath('rules.json');
  writeFileSync(file, JSON.stringify({ extract }));
  return [...BOTSIGHT, 'crawl', '--config', file];
}

function ownCommands() {
  const { RELEASE: root = builtCommit(RELEASE_COMMIT) } = process.env;
  return {
    botsight: [...BOTSIGHT, 'crawl'],
    withRules: withRules(RULES),
    withMatchingRules: withRules(MATCHING_RULES),
    withWholePageRules: withRules(WHOLE_PAGE_RULES),
    ...(root !== 'none' && { release: [process.execPath, join(root, 'infra/launcher/botsight.mjs'), 'crawl'] }),
  };
}

/** The median run of each. They take turns, so that a busy spell slows all of them alike. */
async function timeOwn(url) {
  const flags = ['--render', 'never', '--no-assets', '--no-third-party', '--json'];
  const commands = Object.entries(ownCommands()).map(([name, command]) => ({ name, command, runs: [] }));
  for (let round = 0; round < RUNS; round++)
    for (const { command, runs } of commands)
      runs.push(await timeProcess([...command, url, ...flags, '--out', freshPath()]));
  return Object.fromEntries(
    commands.map(({ name, runs }) => [name, runs.sort((a, b) => a.seconds - b.seconds)[RUNS >> 1]]),
  );
}

async function measure(manual) {
  await using server = await serveManual(manual);
  const url = `${server.url}/index.html`;
  const own = await timeOwn(url);
  const pages = JSON.parse(own.botsight.stdout).urls.fetched;
  const result = { pages, peakMb: own.botsight.peakMb };
  for (const [name, { seconds }] of Object.entries(own)) result[name] = seconds;

  for (const [name, command] of Object.entries(peers())) {
    const peer = await medianRun(PEER_RUNS, () => timeProcess([...command, url]));
    const seen = JSON.parse(peer.stdout).length;
    demand(
      Math.abs(seen - pages) < pages * 0.03,
      `${name} does the same work on ${manual}: ${seen} pages against ${pages}`,
    );
    result[name] = peer.seconds;
  }
  if (result.crawlee) {
    result.ratio = Math.min(result.crawlee, result.scrapy) / result.botsight;
    result.ratioToTuned = result.tunedScrapy / result.botsight;
  }
  return Object.fromEntries(Object.entries(result).map(([key, value]) => [key, Number(value.toFixed(2))]));
}

export async function run({ json }) {
  const results = {};
  for (const manual of process.env.MANUALS?.split(',') ?? ['postgresql', 'python'])
    results[manual] = await measure(manual);
  if (json) console.log(JSON.stringify(results));
  else console.table(results);
  const missed = Object.entries(results).flatMap(
    ([manual, { ratio, botsight, withRules, withMatchingRules, release }]) =>
      [
        ratio < MUST_REACH && `${MUST_REACH}x the faster peer on ${manual}`,
        Math.max(withRules, withMatchingRules) > MOST_WITH_RULES * botsight &&
          `at most ${MOST_WITH_RULES}x as long with five rules on ${manual}`,
        botsight > NOISE * release && `no slower than the first release on ${manual}`,
      ].filter(Boolean),
  );
  demand(missed.length === 0, missed.join('; '));
}
