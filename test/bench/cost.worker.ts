// Prices one measured crawl, in a thread of its own. Calls are as counted. Lambda's time is modelled from the time and CPU used here.
import { setTimeout as sleep } from 'node:timers/promises';
import { parentPort, workerData } from 'node:worker_threads';
import { priceOf } from '../../shared/aws/prices.ts';
import { addUsage } from '../../shared/model/usage.ts';
import { TOPOLOGY } from '../../shared/pipeline/topology.ts';
import { anchors, html, times, words } from '../support/pages.ts';
import { startSite } from '../support/site.ts';
import { serveAppSite } from './app-site.ts';
import { emulatedCrawl } from './emulated-crawl.ts';
import { demand } from './measure.ts';

const HTML_PAGES = 3000;
const APP_PAGES = 300;
const MB_PER_CORE = 1769;
/** Out of AWS, to the internet. */
const USD_PER_GB = 0.09;

/** About 20 KB and 50 links a page, answered after 100 ms. */
function serveHtmlSite() {
  const paragraphs = times(100, (topic) => `<p>${words(topic, 100)}</p>`);
  return startSite({
    '*': ({ url }) => {
      const id = url === '/' ? 0 : Number(url.match(/^\/page\/(\d+)$/)?.[1]);
      if (Number.isNaN(id)) return { status: 404 };
      const links = times(50, (at) => (id * 50 + at + 1) % HTML_PAGES).map((to) => (to === 0 ? '/' : `/page/${to}`));
      const text = times(2, (part) => `<p>${words(`${id} ${part}`, 200)}</p>`);
      return sleep(100, html(`Page ${id}`, [...text, ...paragraphs.slice(0, 22), anchors(...links)].join('')));
    },
  });
}

/** Waiting takes as long on Lambda as here. Computing is stretched to the share of a core that the memory buys. */
function gbSeconds({ stage, wallMs, cpuMs }) {
  const { memoryMb } = TOPOLOGY[stage];
  // Only Chromium can use more than one core.
  const cores = Math.min(memoryMb / MB_PER_CORE, stage === 'render' ? Infinity : 1);
  const seconds = (Math.max(wallMs - cpuMs, 0) + cpuMs / cores) / 1000;
  return { [stage === 'render' ? 'lambdaX86GbSeconds' : 'lambdaArmGbSeconds']: (seconds * memoryMb) / 1024 };
}

const SITES = {
  html: { pages: HTML_PAGES, serve: serveHtmlSite },
  app: { pages: APP_PAGES, serve: () => serveAppSite(APP_PAGES) },
};

async function priceCrawl({ name, site: kind, flags, workers }) {
  const { pages, serve } = SITES[kind];
  const site = await serve();
  const { invocations, logs, summary, downloaded } = await emulatedCrawl(`${site.url}/`, flags, workers).finally(
    site.close,
  );
  demand(summary.urls.indexable === pages, `${name}: ${summary.urls.indexable} of ${pages} pages are indexable`);
  const counted = logs.reduce((total, { usage }) => addUsage(total, usage), {});
  const modelled = { ...counted, ...invocations.map(gbSeconds).reduce((total, more) => addUsage(total, more)) };
  const scaled = (usd) => Number(((usd / pages) * 1e6).toFixed(3));
  const perMillion = (usage) => scaled(priceOf(usage).usd);
  const download = scaled(priceOf({ s3Reads: downloaded.files }).usd + (downloaded.bytes / 2 ** 30) * USD_PER_GB);

  const stages = [...Map.groupBy(invocations, ({ stage }) => stage)].map(([stage, own]) => {
    const seconds = (field) => (own.reduce((sum, invocation) => sum + invocation[field], 0) / 1000).toFixed(1);
    return `${stage}: ${own.length} invocations, ${seconds('wallMs')} s, ${seconds('cpuMs')} s of CPU`;
  });
  const units = Object.entries(modelled)
    .sort()
    .map(
      ([unit, amount]) =>
        `${unit.padEnd(20)}${amount.toFixed(0).padStart(7)}   $${perMillion({ [unit]: amount })} a million`,
    );
  const lines = [
    `${name}: ${pages} pages, ${summary.urls.rendered} rendered`,
    ...stages,
    ...units,
    `Unscaled: $${perMillion(counted)} in the logs, $${perMillion(summary.cost.usage)} in the summary`,
    `The command's download of ${downloaded.files} files, ${(downloaded.bytes / 1e6).toFixed(1)} MB: $${download} a million more`,
  ];
  return { usd: perMillion(modelled), download, details: lines.join('\n  ') };
}

parentPort.postMessage(await priceCrawl(workerData));
