// Real runs of a schedule, added to a stack's trends, and what the saved queries must say of them.
import { s3Client } from '../../shared/aws/clients.ts';
import { priceOf } from '../../shared/aws/prices.ts';
import { s3Blobs } from '../../shared/aws/s3-blobs.ts';
import { addToTrends } from '../../shared/aws/trends.ts';
import { crawlConfigSchema } from '../../shared/model/config.ts';
import { startCrawl } from '../../shared/pipeline/control.ts';
import { createPlan } from '../../shared/pipeline/create-plan.ts';
import { crawlFolder } from '../../shared/pipeline/deployment.ts';
import { FILES } from '../../shared/store/layout.ts';
import { writeJson } from '../../shared/store/packing.ts';
import { anchors, html } from './pages.ts';
import { simulation } from './simulation.ts';
import { startSite } from './site.ts';

const NOINDEX = '<meta name="robots" content="noindex">';
const HREFLANG = '<link rel="alternate" hreflang="de" href="https://outside.invalid/de">';

/** Each run finds the site as the last one left it, with these changes. The third is cut short. */
const RUNS = [
  {
    routes: {
      '/': html('Größe', `${anchors('/a', '/b', 'https://outside.invalid/')}<img src="/logo.png">`, HREFLANG),
      '/a': html('A', anchors('/b')),
      '/b': html('B'),
    },
  },
  { routes: { '/a': html('A', anchors('/b', '/gone'), NOINDEX) } },
  { routes: {}, options: { maxPages: 1 } },
  { routes: { '/a': html('A', anchors('/gone')) } },
];

/** The crawls are `shop-1` to `shop-4`. Returns the site's address, and each crawl's summary and files. */
export async function storeScheduledRuns() {
  const site = await startSite({});
  const { ports, runUntilDone } = simulation();
  const runs = [];
  for (const { routes, options } of RUNS) {
    Object.assign(site.routes, routes);
    const id = `shop-${runs.length + 1}`;
    const extract = { heading: { css: 'h1' }, price: { css: '.price' } };
    const config = crawlConfigSchema.parse({
      seeds: `${site.url}/`,
      rate: 1000,
      extract,
      segments: { all: '/' },
      ...options,
    });
    await startCrawl(ports, createPlan(id, { config, schedule: 'shop', needsCredentials: false }));
    const summary = { ...(await runUntilDone(id)).summary, cost: priceOf({ s3Writes: 1000 }) };
    const { files } = ports.blobs(id);
    const folder = s3Blobs(s3Client(), process.env.BOTSIGHT_BUCKET, crawlFolder(id));
    await Promise.all([...files].map(([key, bytes]) => folder.put(key, bytes)));
    await writeJson(folder, FILES.summary, summary);
    await addToTrends(id);
    runs.push({ summary, files });
  }
  site.close();
  return { url: site.url, runs };
}

/** By a saved query's id: which of its rows to look at, and what they hold. Names are in lower case, as Athena's are. */
export const savedAnswers = (url) => ({
  'indexable-over-time': {
    rows: [
      { crawl: 'shop-1', indexable: 3, change: null },
      { crawl: 'shop-2', indexable: 2, change: -1 },
      { crawl: 'shop-4', indexable: 3, change: 1 },
    ],
  },
  'findings-over-time': {
    only: ({ id }) => id === 'broken-link',
    rows: [
      { crawl: 'shop-1', urls: 0 },
      { crawl: 'shop-2', urls: 1 },
      { crawl: 'shop-4', urls: 1 },
    ],
  },
  'coverage-over-time': { only: ({ coverage }) => coverage.includes('noindex'), rows: [{ crawl: 'shop-2', pages: 1 }] },
  'segments-over-time': { rows: [100, 50, 75].map((percent) => ({ segment: 'all', percent })) },
  'speed-and-cost': { rows: [true, true, false, true].map((complete) => ({ complete, usd: 0.005 })) },
  'verdict-changes': {
    rows: [
      { url: `${url}/a`, crawl: 'shop-4', indexable: true },
      { url: `${url}/a`, crawl: 'shop-2', indexable: false },
    ],
  },
  'lost-inlinks': { rows: [{ url: `${url}/b`, had: 2, has: 1 }] },
  'broken-link-ages': { rows: [{ target: `${url}/gone`, firstseen: 'shop-2', pages: 1 }] },
});
