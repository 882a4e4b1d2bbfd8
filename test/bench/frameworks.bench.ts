// Default and sampled crawls of real software with planted faults. SITES picks some of them, and RUNS how often each is timed.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runCrawlee } from './browser-peer.ts';
import { BOTSIGHT, demand, freshPath, jsonLines, medianRun, timeProcess } from './measure.ts';

const SITES = process.env.SITES?.split(',') ?? ['wordpress', 'next', 'sveltekit'];
const RUNS = Number(process.env.RUNS ?? 3);
const MOST_REQUESTS_A_PAGE = 2.5;
const LEAST_SPEEDUP = 3;
const LEAST_SAMPLED_SPEED = 0.65;

const rounded = (value) => Number(value.toFixed(2));

const findingsIn = (out) => jsonLines(readFileSync(join(out, 'findings.jsonl'), 'utf8'));

async function crawl(origin, ...flags) {
  const out = freshPath();
  const { seconds, stdout } = await timeProcess([...BOTSIGHT, 'crawl', `${origin}/`, '--out', out, '--json', ...flags]);
  return { out, seconds, summary: JSON.parse(stdout) };
}

/** Judges the stored crawl again, with what the site's owner would require of it. */
async function applyConfig(out, config) {
  const file = freshPath('config.json');
  writeFileSync(file, JSON.stringify(config));
  await timeProcess([...BOTSIGHT, 'report', out, '--config', file]);
}

/** A planted fault names its finding or a blocked crawler, and the path of the page or target if it is not on every page. */
function compare(out, planted, origin) {
  const [findings, rows] = [findingsIn(out), jsonLines(readFileSync(join(out, 'pages.jsonl'), 'utf8'))];
  const isBlocked = (fault) =>
    rows.some(({ url, blockedFor }) => url === origin + fault.url && blockedFor?.includes(fault.blockedFor));
  const shows = (finding, fault) =>
    finding.id === fault.id && ['url', 'target'].every((key) => !fault[key] || finding[key] === origin + fault[key]);
  return {
    missed: planted.filter((fault) => !findings.some((finding) => shows(finding, fault)) && !isBlocked(fault)),
    wrong: findings.filter(
      (finding) => finding.severity !== 'notice' && !planted.some((fault) => shows(finding, fault)),
    ),
  };
}

/** Every verdict, error and warning. */
function conclusionsOf(out) {
  const rows = jsonLines(readFileSync(join(out, 'pages.jsonl'), 'utf8'));
  const findings = findingsIn(out).filter(({ severity }) => severity !== 'notice');
  return new Set([
    ...rows.map(({ url, coverage }) => `${url}: ${coverage}`),
    ...findings.map(({ id, url, target = '' }) => `${url}: ${id} ${target}`),
  ]);
}

/** `full` is the default crawl's folder. Only WordPress is timed: its scripts change nothing. */
async function measureSample(name, origin, config, full) {
  const timed = (render) => medianRun(name === 'wordpress' ? RUNS : 1, () => crawl(origin, '--render', render));
  const { out, seconds, summary } = await timed('sample');
  if (config) await applyConfig(out, config);
  const differences = [...conclusionsOf(out).symmetricDifference(conclusionsOf(full))];
  for (const difference of differences.slice(0, 20))
    console.error(`${name}: only with or without a sample: ${difference}`);
  const unrendered = name === 'wordpress' ? await timed('never') : undefined;
  return {
    sampled: summary.urls.rendered,
    sampleDiffers: differences.length,
    sampleSeconds: rounded(seconds),
    ...(unrendered && {
      neverSeconds: rounded(unrendered.seconds),
      sampleSpeed: rounded(unrendered.seconds / seconds),
    }),
  };
}

async function measure(name) {
  const { serve, PLANTED, CONFIG } = await import(`./frameworks/${name}.ts`);
  await using site = await serve();
  const { out, seconds, summary } = await medianRun(RUNS, () => crawl(site.url));
  if (CONFIG) await applyConfig(out, CONFIG);
  const { missed, wrong } = compare(out, PLANTED, site.url);
  for (const fault of missed) console.error(`${name}: missed ${JSON.stringify(fault)}`);
  for (const { id, url, evidence } of wrong.slice(0, 20)) console.error(`${name}: false ${id} on ${url}: ${evidence}`);
  // The shop comes whole from its server, so the peer has nothing to wait for but the load.
  const peer = name === 'next' ? await medianRun(RUNS, () => runCrawlee(`${site.url}/`, 'body')) : undefined;
  const { urls, complete, crawlStats } = summary;
  return {
    ...{ complete, rendered: urls.rendered, seconds: rounded(seconds) },
    requestsAPage: rounded(crawlStats.requests / urls.rendered),
    ...{ planted: PLANTED.length, missed: missed.length, wrong: wrong.length },
    ...(await measureSample(name, site.url, CONFIG, out)),
    ...(peer && {
      peerPages: peer.seen.size,
      peerSeconds: rounded(peer.seconds),
      speedup: rounded(peer.seconds / seconds),
    }),
  };
}

export async function run({ json }) {
  const results = {};
  for (const name of SITES) results[name] = await measure(name);
  if (json) console.log(JSON.stringify(results));
  else console.table(results);
  for (const [name, { complete, missed, wrong }] of Object.entries(results))
    demand(complete && missed + wrong === 0, `${name} is crawled whole, with every planted fault and no false one`);
  for (const [name, { sampleDiffers, sampleSpeed = Infinity }] of Object.entries(results)) {
    demand(sampleDiffers === 0, `a sample of ${name} gives the same verdicts, errors and warnings`);
    demand(
      sampleSpeed >= LEAST_SAMPLED_SPEED,
      `a sample of ${name} is ${LEAST_SAMPLED_SPEED}x as fast as no rendering`,
    );
  }
  if (!results.next) return;
  const { requestsAPage, rendered, peerPages, speedup } = results.next;
  demand(requestsAPage <= MOST_REQUESTS_A_PAGE, `at most ${MOST_REQUESTS_A_PAGE} requests a page on the shop`);
  demand(Math.abs(peerPages - rendered) <= 0.03 * rendered, 'the peer renders the same pages');
  demand(speedup >= LEAST_SPEEDUP, `${LEAST_SPEEDUP}x Crawlee with Puppeteer on the shop`);
}
