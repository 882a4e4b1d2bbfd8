// How long report.html takes to open, for a crawl of 100,000 pages.
import { writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { nodeBundle } from '../../infra/build/options.ts';
import { times } from '../support/pages.ts';
import { reportPage, sampled, summaryOf } from '../support/report-data.ts';
import { launchViewer, openFile } from '../support/viewer.ts';
import { demand, freshPath, medianRun } from './measure.ts';

const PAGES = 100_000;
const LIMIT_SECONDS = 3;

async function writeReport(file) {
  // Node runs no JSX by itself.
  const outfile = freshPath('crawl-report.mjs');
  await build({ ...nodeBundle, entryPoints: ['shared/report/html/crawl-report.tsx'], outfile });
  const { crawlReport } = await import(pathToFileURL(outfile).href);
  const all = times(PAGES, (index) => reportPage(index));
  const [rows, pages] = [all.map(({ row }) => row), sampled(all)];
  const html = [...crawlReport({ summary: summaryOf(rows), pages })].join('');
  writeFileSync(file, html);
  return { pagesHeld: pages.json.length, megabytes: Math.round(Buffer.byteLength(html) / 2 ** 20) };
}

export async function run({ json }) {
  const file = freshPath('report.html');
  const written = await writeReport(file);
  const browser = await launchViewer();
  const { seconds } = await medianRun(3, async () => {
    const startedAt = performance.now();
    const { page, trouble } = await openFile(browser, file);
    await page.waitForSelector('#explorer tbody tr', { visible: true });
    const seconds = (performance.now() - startedAt) / 1000;
    demand(trouble.length === 0, `no error and no request, but saw: ${trouble}`);
    await page.close();
    return { seconds };
  }).finally(() => browser.close());
  const result = { pages: PAGES, ...written, secondsToOpen: Number(seconds.toFixed(2)) };
  if (json) console.log(JSON.stringify(result));
  else console.table([result]);
  demand(seconds <= LIMIT_SECONDS, `the report opens within ${LIMIT_SECONDS} s`);
}
