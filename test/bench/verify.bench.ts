// Judges a made-up crawl and compares it with the one before it, through the built verify function. One process takes
// every invocation, so that each meets what the last left in memory. S3 and SQS are emulated.
//   PAGES  its size
//   KEEP   a folder to keep the earlier crawl in. One that is already there is used as it is
//   LIST   makes both crawls of a list, with a row for each page
import { readFileSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileBlobs } from '../../infra/local/file-blobs.ts';
import { s3Client, sqsClient } from '../../shared/aws/clients.ts';
import { s3Blobs } from '../../shared/aws/s3-blobs.ts';
import { sqsQueue } from '../../shared/aws/sqs-queue.ts';
import { crawlFolder, queueVariable } from '../../shared/pipeline/deployment.ts';
import { TOPOLOGY } from '../../shared/pipeline/topology.ts';
import { DRAFTS_FOLDER, FILES, KEYS } from '../../shared/store/layout.ts';
import { readLeg, writeLeg } from '../../shared/store/leg-store.ts';
import { readJson, writeJson } from '../../shared/store/packing.ts';
import { writeList } from '../../shared/store/stored-list.ts';
import { startAws, takeMessages } from '../support/aws.ts';
import { builtFunctions, runFunctions } from '../support/lambda.ts';
import { times } from '../support/pages.ts';
import { treeCpuMs } from './emulated-crawl.ts';
import { LINKS, storeMadeUpCrawl, urlOf } from './made-up-crawl.ts';
import { demand, freshPath } from './measure.ts';
import { startS3 } from './s3-on-disk.ts';

const PAGES = Number(process.env.PAGES ?? 5_000_000);
const { memoryMb } = TOPOLOGY.verify;
const LIMITS = { peakMb: 0.8 * memoryMb, seconds: 600 };
const CHANGED_BATCH_EVERY = 10;

/** AWS documents a core for 1,769 MB, and 625 Mbit/s. The time of a call is an assumption. */
const LAMBDA = { cores: Math.min(1, memoryMb / 1769), bytesPerSecond: 625e6 / 8, secondsPerCall: 0.03 };

/** Nothing overlaps: neither calls with each other, nor waiting with computing. */
const modelledSeconds = ({ cpuMs, calls, bytes }) =>
  cpuMs / 1000 / LAMBDA.cores + calls * LAMBDA.secondsPerCall + bytes / LAMBDA.bytesPerSecond;

/** New titles, two pages with one text, and a link to a fragment. */
function changed(record, index, [first]) {
  if (!record.raw) return record;
  const fragments = { places: '', linked: [{ url: first.url, names: 'reviews' }] };
  const raw = { ...record.raw, title: `New: ${record.raw.title}`, fragments };
  return { ...record, raw: index === 1 ? { ...raw, text: first.raw.text } : raw };
}

/** Each crawl as folders, of which the first holds what differs from the made-up crawl. */
async function storeCrawls(madeUp) {
  await storeMadeUpCrawl(madeUp, PAGES);
  const source = fileBlobs(madeUp);
  const [plan, { lastBatch }] = [await readJson(source, KEYS.plan), await readJson(source, KEYS.manifest)];
  const folders = { earlier: freshPath(), later: freshPath() };
  for (const [id, folder] of Object.entries(folders)) {
    const mode = process.env.LIST ? 'list' : 'site';
    await writeJson(fileBlobs(folder), KEYS.plan, {
      ...plan,
      id,
      mode,
      ...(id === 'later' && { previous: 'earlier' }),
    });
    const rowOf = (page) => ({ input: urlOf(page), url: urlOf(page), expected: urlOf(page + 1) });
    if (mode === 'list') await writeList(fileBlobs(folder), times(PAGES, rowOf));
  }
  for (let batch = 1; batch <= lastBatch; batch += CHANGED_BATCH_EVERY) {
    const leg = await readLeg(source, batch, 0);
    await writeLeg(fileBlobs(folders.later), batch, 0, { ...leg, records: leg.records.map(changed) });
  }
  return Object.fromEntries(Object.entries(folders).map(([id, folder]) => [crawlFolder(id), [folder, madeUp]]));
}

/** The step that an invocation claimed, without its number. */
function kindOf(written) {
  const step = written.map((key) => key.match(/verify\/[^/]+\/[^/]+\/([a-z/]+)[-\d]+\.claim$/)?.[1]).find(Boolean);
  return step ?? (written.some((key) => key.endsWith(FILES.summary)) ? 'in one go' : 'no step');
}

async function judgeThroughHandler(s3) {
  const invocations = [];
  let cpuMsBefore = 0;
  const functions = builtFunctions({}, { verify: 1 }).filter(({ stage }) => stage === 'verify');
  const lambda = runFunctions(functions, ({ pid }) => {
    const { written, ...traffic } = s3.takeTraffic();
    const peakMb = readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s*(\d+)/)[1] / 1024;
    // Sets the peak back to what is held now.
    writeFileSync(`/proc/${pid}/clear_refs`, '5');
    const cpuMs = treeCpuMs(pid) - cpuMsBefore;
    cpuMsBefore += cpuMs;
    const invocation = { kind: kindOf(written), peakMb, cpuMs, ...traffic };
    invocations.push(invocation);
    console.error(`${invocation.kind}: ${Math.ceil(peakMb)} MB, ${Math.ceil(modelledSeconds(invocation))} s`);
  });
  try {
    const queue = sqsQueue(sqsClient(), (stage) => process.env[queueVariable(stage)]);
    await queue.send('verify', [{ type: 'crawl', crawl: 'later', round: 1 }]);
    do await lambda.during(sleep(1000));
    while ((await takeMessages(process.env[queueVariable('discover')])).length === 0);
    await lambda.during(sleep(1000));
  } finally {
    await lambda.stop();
  }
  return invocations;
}

function rowOf([kind, invocations]) {
  const most = (measure) => Math.ceil(Math.max(...invocations.map(measure)));
  return {
    kind,
    invocations: invocations.length,
    peakMb: most(({ peakMb }) => peakMb),
    cpuSeconds: most(({ cpuMs }) => cpuMs / 1000),
    s3Calls: most(({ calls }) => calls),
    s3Mb: most(({ bytes }) => bytes / 1e6),
    modelledSeconds: most(modelledSeconds),
  };
}

export async function run({ json }) {
  const s3 = await startS3(freshPath(), await storeCrawls(process.env.KEEP ?? freshPath()));
  const aws = await startAws();
  process.env.AWS_ENDPOINT_URL_S3 = s3.url;
  try {
    const invocations = await judgeThroughHandler(s3);
    const steps = [...Map.groupBy(invocations, ({ kind }) => kind)].map(rowOf);
    const totals = {
      pages: PAGES,
      links: PAGES * LINKS,
      modelledMinutes: Math.ceil(invocations.map(modelledSeconds).reduce((sum, seconds) => sum + seconds) / 60),
      peakStoredMb: Math.ceil(s3.disk.peakBytes / 1e6),
    };
    if (json) console.log(JSON.stringify({ ...totals, steps }));
    else for (const rows of [steps, [totals]]) console.table(rows);

    const summary = await readJson(
      s3Blobs(s3Client(), process.env.BOTSIGHT_BUCKET, crawlFolder('later')),
      FILES.summary,
    );
    demand(summary.urls.pages === PAGES && summary.changes.changed > 0, 'every page is judged and compared');
    demand(!s3.keys().some((key) => key.includes(DRAFTS_FOLDER)), 'the drafts are deleted');
    for (const { kind, peakMb, modelledSeconds } of steps) {
      demand(peakMb <= LIMITS.peakMb, `${kind} needs at most ${LIMITS.peakMb} MB`);
      demand(modelledSeconds <= LIMITS.seconds, `${kind} takes at most ${LIMITS.seconds} s`);
    }
  } finally {
    delete process.env.AWS_ENDPOINT_URL_S3;
    s3.close();
    await aws.close();
  }
}
