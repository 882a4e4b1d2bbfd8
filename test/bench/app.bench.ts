// Times `botsight open` in Chromium, on made-up tables. PAGES sets their size.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { launchViewer, openPage } from '../support/viewer.ts';
import { PAGE_COUNT, storeCrawl, urlOf } from './made-up-tables.ts';
import { demand, freshPath, medianRun, peakMbOf } from './measure.ts';

const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const LIMITS = { firstScreenSeconds: 2, stepSeconds: 1, peakMb: 1024 };

const page = `url=${urlOf(PAGE_COUNT >> 1)}`;

/** Each goes to an address, and ends when this element is there and nothing is loading. */
const STEPS = [
  ['the page table', '#pages', '#pages tbody tr'],
  ['search', '#pages&pages.search=jasmine+kettle', '#pages tbody tr'],
  ['filter', '#pages&pages.filter=findings+is+broken-link&pages.filter=words+at-most+200', '#pages tbody tr'],
  ['sort by a number', '#pages&pages.sort=-words', '#pages tbody tr'],
  ['sort by text', '#pages&pages.sort=title', '#pages tbody tr'],
  ['a page’s view', `#crawl-stats&${page}`, 'dialog .facts'],
  ['its inlinks', `#crawl-stats&${page}&url.tab=inlinks`, 'dialog tbody tr'],
  ['its outlinks', `#crawl-stats&${page}&url.tab=outlinks`, 'dialog tbody tr'],
];

async function secondsUntil(tab, selector, act) {
  const isShown = (selector) =>
    !!document.querySelector(selector) && !document.querySelector('[aria-busy=true], .loading');
  const startedAt = performance.now();
  await act();
  await tab.waitForFunction(isShown, { polling: 'mutation', timeout: 15_000 }, selector).catch(async () => {
    throw new Error(`No ${selector} came. The page says: ${await tab.evaluate(() => document.body.textContent)}`);
  });
  return Number(((performance.now() - startedAt) / 1000).toFixed(2));
}

export async function run({ json }) {
  const folder = freshPath();
  await storeCrawl(folder);
  const browser = await launchViewer();
  const { page: tab, trouble } = await openPage(browser, 'about:blank');
  const goTo = (fragment) =>
    tab.evaluate((to) => new Promise((resolve) => setTimeout(resolve, 0, location.assign(to))), fragment);

  let server;
  try {
    // From the start of the process to the crawl's summary, with its picture, by way of the list of crawls.
    const firstScreenSeconds = await secondsUntil(tab, '.stacks', async () => {
      server = spawn(process.execPath, [CLI, 'open', folder, '--no-browser']);
      await tab.goto(String(await once(server.stdout, 'data')).trim());
      await Promise.all([tab.waitForNavigation(), (await tab.waitForSelector('tbody a')).click()]);
    });
    const steps = [];
    for (const [step, fragment, selector] of STEPS) {
      const { seconds } = await medianRun(3, async () => {
        await secondsUntil(tab, '#crawl-stats:not(:has(~ dialog))', () => goTo('#crawl-stats'));
        return { seconds: await secondsUntil(tab, selector, () => goTo(fragment)) };
      });
      steps.push({ step, seconds });
    }
    const peakMb = peakMbOf(server.pid);

    const whole = { pages: PAGE_COUNT, firstScreenSeconds, peakMb };
    if (json) console.log(JSON.stringify({ ...whole, steps }));
    else for (const rows of [[whole], steps]) console.table(rows);
    const errors = trouble.filter((line) => !line.startsWith('http://127.0.0.1:'));
    demand(errors.length === 0, `no error and no outside request, but saw: ${errors}`);
    demand(firstScreenSeconds <= LIMITS.firstScreenSeconds, `the first screen within ${LIMITS.firstScreenSeconds} s`);
    for (const { step, seconds } of steps)
      demand(seconds <= LIMITS.stepSeconds, `${step} within ${LIMITS.stepSeconds} s`);
    demand(peakMb < LIMITS.peakMb, `the server stays under ${LIMITS.peakMb} MB`);
  } finally {
    server?.kill();
    await browser.close();
  }
}
