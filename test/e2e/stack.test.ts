// The built handlers on emulated AWS, driven by the built command.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, expect, test, vi } from 'vitest';
import { s3Client } from '../../shared/aws/clients.ts';
import { s3Blobs } from '../../shared/aws/s3-blobs.ts';
import { STACK_NAME, startAws } from '../support/aws.ts';
import { botsight, crawlSite, readOutput, scratch, scratchFile } from '../support/command.ts';
import { builtFunctions, runFunctions } from '../support/lambda.ts';
import { html, hub } from '../support/pages.ts';
import { byUrl, SCRIPTED_SITE, SESSION_SITE } from '../support/scripted-site.ts';
import { serve } from '../support/site.ts';

const ON_STACK = ['--stack', STACK_NAME];
const FETCH_WORKERS = 4;

const aws = await startAws({ secrets: { login: '{"header": "X-Key: hunter2"}', garbled: 'hunter2' } });
const fetchWorkers = new Set();
const lambda = runFunctions(builtFunctions({ allowHost: '127.0.0.1' }, { fetch: FETCH_WORKERS }), ({ stage, pid }) => {
  if (stage === 'fetch') fetchWorkers.add(pid);
});
afterAll(async () => {
  await lambda.stop();
  await aws.close();
});

const crawlOnStack = (site, flags = [], options = {}) =>
  lambda.during(crawlSite(site, [...ON_STACK, ...flags], options));
const withSecret = (secret) => ['--config', scratchFile('crawl.yaml', `secret: ${secret}`)];

test('a crawl with a scripted page gives the pages of a local one, its cost and one digest', async () => {
  const site = await serve(SCRIPTED_SITE);
  const rules = ['--config', scratchFile('rules.yaml', 'segments: { app: /app }\nextract: { name: { css: title } }')];
  const [remote, local] = await Promise.all([crawlOnStack(site, rules), crawlSite(site, rules)]);
  // Once by each crawl, although on the stack fetch does not read what render has cached.
  expect(site.requestsFor('/app.js')).toHaveLength(2);
  expect(remote.row('/app')).toMatchObject({
    rendered: true,
    title: 'Rendered',
    segment: 'app',
    custom: { name: 'Rendered' },
  });
  expect(byUrl(remote.rows)).toEqual(byUrl(local.rows));
  expect(readdirSync(remote.out)).toEqual(readdirSync(local.out).filter((name) => name !== 'warc'));
  expect(Object.values(remote.summary.cost.usage).filter((amount) => amount > 0)).toHaveLength(8);
  const digest = await vi.waitUntil(async () => (await aws.takeDigests())[0], { timeout: 20_000 });
  expect(digest.Message).toContain(`--crawl ${remote.summary.id}`);

  // What a hijacked render could write.
  const results = s3Blobs(s3Client(), process.env.BOTSIGHT_BUCKET, `crawls/${remote.summary.id}/`);
  await results.put('data/render/..\\..\\..\\escaped', 'text');
  const out = scratch();
  expect(await botsight(['report', ...ON_STACK, '--out', out])).toMatchObject({ code: 0 });
  expect(readOutput(out, site).summary).toEqual(remote.summary);
  const newRule = scratchFile('rules.yaml', 'extract: { tag: { regex: <title> } }');
  await botsight(['report', ...ON_STACK, '--out', out, '--config', newRule]);
  expect(readOutput(out, site).row('/app').custom).toEqual({ tag: '<title>' });
  expect(readdirSync(dirname(out), { recursive: true }).filter((path) => path.includes('escaped'))).toEqual([]);
});

test('rate and concurrency hold with four workers at once, and across two crawls of the same hosts', async () => {
  const [rate, concurrency] = [130, 6];
  fetchWorkers.clear();
  const pages = hub(150);
  // One host is given at most three batches at a time, so there are two. Neither gives a page until both are asked.
  const asked = [Promise.withResolvers(), Promise.withResolvers()];
  async function answer(url, index) {
    if (url.startsWith('/page/')) {
      asked[index].resolve(undefined);
      await asked[1 - index].promise;
    }
    // The slow pages test the limit on open requests, and the quick ones that on the rate.
    return sleep(/\/\d$|\/1\d$/.test(url) ? 250 : 0, pages[url] ?? { status: 404 });
  }
  const sites = await Promise.all([0, 1].map((index) => serve({ '*': ({ url }) => answer(url, index) })));
  const flags = [`${sites[1].url}/`, '--rate', `${rate}`, '--concurrency', `${concurrency}`];
  const crawls = await Promise.all([crawlOnStack(sites[0], flags), crawlOnStack(sites[0], flags)]);
  expect(crawls.map(({ fetched }) => fetched.length)).toEqual([302, 302]);
  // The last process to finish is the next to be used, so a fourth is reached only while three are busy.
  expect(fetchWorkers.size).toBe(FETCH_WORKERS);
  for (const { mostOpen, requests } of sites) {
    expect(mostOpen).toBeLessThanOrEqual(concurrency);
    // In any t seconds: rate × t, and those that were on their way when the time began.
    const ahead = requests.map(({ at }, index) => index - (rate * at) / 1000);
    const worstBurst = Math.max(...ahead.map((lead, index) => lead - Math.min(...ahead.slice(0, index + 1))));
    expect(worstBurst).toBeLessThanOrEqual(concurrency + FETCH_WORKERS);
  }
});

test('a crawl can be listed, stopped and resumed', async () => {
  const pages = hub(3);
  const site = await serve({ ...pages, '/': () => botsight(['stop', ...ON_STACK]).then(() => pages['/']) });
  const { out, summary } = await crawlOnStack(site);
  expect(summary.complete).toBe(false);
  expect((await botsight(['status', ...ON_STACK])).stdout).toContain(summary.id);
  expect(await botsight(['resume', out])).toMatchObject({ code: 2, stderr: expect.stringContaining('--stack') });

  expect(await lambda.during(botsight(['resume', summary.id, ...ON_STACK, '--out', out]))).toMatchObject({ code: 0 });
  expect(readOutput(out, site).summary.complete).toBe(true);
  expect(site.paths()).toEqual([...new Set(site.paths())]);
});

test('a crawl that could expire meanwhile is neither compared with nor resumed', async () => {
  const site = await serve({ '/': () => botsight(['stop', ...ON_STACK]).then(() => hub(1)['/']) });
  // As long as the stack keeps a crawl.
  const forLong = ['--max-time', `${90 * 24}h`];
  const { id } = (await crawlOnStack(site, forLong)).summary;
  const commands = [
    ['crawl', site.url, '--previous', id, ...forLong],
    ['resume', id],
  ];
  for (const run of commands.map((args) => botsight([...args, ...ON_STACK, '--out', scratch()]))) {
    expect(await run).toMatchObject({ code: 2, stderr: expect.stringContaining('retentionDays') });
  }
});

test('inspect brings back the screenshot, and credentials come from the secret and are stored nowhere', async () => {
  const site = await serve({ '/': ({ headers }) => (headers['x-key'] === 'hunter2' ? html('In') : { status: 401 }) });
  const out = scratch();
  const args = ['inspect', `${site.url}/`, ...ON_STACK, ...withSecret('login'), '--out', out, '--json'];
  expect(JSON.parse((await lambda.during(botsight(args))).stdout)).toMatchObject({ status: 200, title: 'In' });
  expect(existsSync(join(out, 'screenshot.png'))).toBe(true);
  expect(readFileSync(join(out, 'data/plan.json')) + JSON.stringify(lambda.logs)).not.toContain('hunter2');
});

test('check-stack passes each step, but not for a page that proves nothing', async () => {
  const site = await serve({ '/': html('Home') });
  const check = (path) => lambda.during(botsight(['check-stack', site.url + path]));
  const [page, missing] = await Promise.all([check('/'), check('/missing')]);
  expect(page).toMatchObject({ code: 0, stdout: expect.stringMatching(/^(\w+ +passed .*\n){5}/) });
  expect(missing).toMatchObject({ code: 1, stdout: expect.stringMatching(/render +failed .*answers 404/) });
});

test('with a secret, render asks again for a page that set a cookie', async () => {
  const site = await serve(SESSION_SITE);
  expect((await crawlOnStack(site, withSecret('login'))).row('/').title).toBe('Welcome');
  expect(site.requestsFor('/')).toHaveLength(2);
});

test('a crawl that the stack may not make ends with the reason, and no request', async () => {
  const site = await serve(hub(1));
  const elsewhere = { url: site.url.replace('127.0.0.1', 'localhost') };
  const crawls = await Promise.all([
    crawlOnStack(elsewhere, ['--allow-host', 'localhost'], { code: 3 }),
    crawlOnStack(site, withSecret('missing'), { code: 3 }),
    crawlOnStack(site, withSecret('garbled'), { code: 3 }),
  ]);
  const reasons = [/private address.*deployed config/s, /cannot read the secret missing/, /garbled must be JSON/];
  expect(crawls.map(({ stderr }) => stderr)).toEqual(reasons.map((reason) => expect.stringMatching(reason)));
  expect(site.connections()).toBe(0);
});

const NO_KEYS = { AWS_ACCESS_KEY_ID: '', AWS_SECRET_ACCESS_KEY: '' };

test.each([
  [['status', '--stack', 'other'], {}, 2, 'no stack named other in us-east-1'],
  [['status', ...ON_STACK], NO_KEYS, 3, 'Set AWS_PROFILE'],
  [['status', ...ON_STACK], { AWS_REGION: undefined }, 3, 'Set AWS_REGION'],
  [['report', ...ON_STACK, '--crawl', 'none'], {}, 2, 'no crawl with the id none'],
  [['crawl', 'http://127.0.0.1/', ...ON_STACK, '--auth', 'a:b'], {}, 2, 'Secrets Manager'],
])('%j says what to do: case %$', async (args, env, code, advice) => {
  expect(await botsight(args, { env })).toMatchObject({ code, stderr: expect.stringContaining(advice) });
});
