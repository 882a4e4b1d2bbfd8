// 20,000 static pages of 10 KB and 50 links behind nginx, against the fastest peer. botsight runs at default settings.
import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { writeGeneratedSite } from './generated-site.ts';
import { BOTSIGHT, demand, freshPath, timeProcess } from './measure.ts';
import { npmPackages } from './tools.ts';
import { nginx, startServer } from './web-server.ts';

const PAGES = 20_000;
const RUNS = Number(process.env.RUNS ?? 5);
const MUST_REACH = 0.5;

export async function run({ json }) {
  // The last version with a Linux binary.
  const peer = join(npmPackages('spider-rs', ['@spider-rs/spider-rs@0.0.157']), 'crawler.mjs');
  copyFileSync(join(import.meta.dirname, 'peers/spider-rs.mjs'), peer);
  const root = freshPath('site');
  writeGeneratedSite(root, PAGES);
  const directives = `root ${root}; default_type text/html; access_log off; sendfile on;`;
  await using server = await startServer(nginx(directives), freshPath());

  const [ours, theirs] = [[], []];
  // They take turns, so that a busy spell slows both alike.
  while (ours.length < RUNS) {
    const crawl = ['crawl', `${server.url}/`, '--max-pages', `${PAGES}`, '--json', '--out', freshPath()];
    ours.push(await timeProcess([...BOTSIGHT, ...crawl]));
    theirs.push(await timeProcess([process.execPath, peer, `${server.url}/`]));
  }
  const [own, other] = [ours, theirs].map((runs) => runs.sort((a, b) => a.seconds - b.seconds)[RUNS >> 1]);
  const { complete, urls } = JSON.parse(own.stdout);
  demand(complete && urls.fetched === PAGES, `all ${PAGES} pages are crawled, not ${urls.fetched}`);

  const result = {
    botsight: Number(own.seconds.toFixed(2)),
    peakMb: own.peakMb,
    spiderRs: Number(other.seconds.toFixed(2)),
    spiderRsPeakMb: other.peakMb,
    spiderRsPages: JSON.parse(other.stdout).length,
    ratio: Number((other.seconds / own.seconds).toFixed(2)),
  };
  if (json) console.log(JSON.stringify(result));
  else console.table([result]);
  demand(result.spiderRsPages > 0.97 * PAGES, `spider-rs does the same work, and saw ${result.spiderRsPages} pages`);
  demand(result.ratio >= MUST_REACH, `${MUST_REACH}x spider-rs`);
}
