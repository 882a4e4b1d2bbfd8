import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { CreateBucketCommand, S3Client } from '@aws-sdk/client-s3';
import { CreateSecretCommand, SecretsManagerClient } from '@aws-sdk/client-secrets-manager';
import { afterAll, expect, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { s3Client } from '../../shared/aws/clients.ts';
import { dynamoTable } from '../../shared/aws/dynamo-table.ts';
import { s3Blobs } from '../../shared/aws/s3-blobs.ts';
import { listCrawls, openCrawlIds } from '../../shared/pipeline/control.ts';
import { CACHE_FOLDERS, KEYS } from '../../shared/store/layout.ts';
import { readJson } from '../../shared/store/packing.ts';
import { credentialVariables, subscribe } from '../support/aws.ts';
import { botsight, crawlSite, readOutput, scratch, scratchFile } from '../support/command.ts';
import { runFunctions } from '../support/lambda.ts';
import { IP, logLine, RANGE_ROUTES } from '../support/logs.ts';
import { anchors, html } from '../support/pages.ts';
import { byUrl, SCRIPTED_SITE } from '../support/scripted-site.ts';
import { startSite } from '../support/site.ts';
import { cdk, deploy } from './deployed-stack.ts';
import { holderOf, partitionsOf, python, startEmulator } from './emulator.ts';

// A LocalStack outlives the test, so each run has its own names.
const NAME = `botsight-${Date.now()}`;
const AUTH = 'staging:hunter2';
const folder = mkdtempSync(join(tmpdir(), 'botsight-deploy-'));

const [emulator, site, ranges] = await Promise.all([
  startEmulator(),
  startSite({ ...SCRIPTED_SITE }),
  startSite(RANGE_ROUTES),
]);
console.log(`Deploying to ${emulator.name}.`);
await s3Client().send(new CreateBucketCommand({ Bucket: NAME }));
await new SecretsManagerClient().send(
  new CreateSecretCommand({ Name: NAME, SecretString: JSON.stringify({ auth: AUTH }) }),
);
const config = {
  crawls: [{ name: 'shop', schedule: 'rate(1 day)', seeds: `${site.url}/`, secret: NAME }],
  logs: { bucket: NAME, prefix: 'edge/', method: 'ranges', ranges: `${ranges.url}/` },
};
writeFileSync(join(folder, 'botsight.yaml'), stringify(config));
const stack = await deploy(NAME, join(folder, 'botsight.yaml'), folder);
const takeDigests = await subscribe(stack.outputs.BotsightDigestTopic);
const operator = { env: credentialVariables(await holderOf(stack.outputs.BotsightOperatorPolicy)) };
const iamEnforced = await emulator.enforceIam();
const lambda = runFunctions(stack.functions);

afterAll(async () => {
  await lambda.stop();
  for (const server of [site, ranges]) server.close();
  emulator.stop();
  rmSync(folder, { recursive: true, force: true });
});

const until = (check) => lambda.during(vi.waitFor(check, { timeout: 240_000, interval: 500 }));
const crawls = () => listCrawls(dynamoTable(new DynamoDBClient(), stack.outputs.BotsightTable));
/** A crawl stays open until its digest has gone out. */
const finished = (count) =>
  until(async () => {
    expect((await crawls()).map(({ phase }) => phase)).toEqual(Array(count).fill('done'));
    expect(await openCrawlIds(dynamoTable(new DynamoDBClient(), stack.outputs.BotsightTable))).toEqual([]);
  });
const credentialsOf = (name) => stack.functions.find(({ stage }) => stage === name).credentials;

test('a schedule that fires twice gives one crawl, with the pages of a local one', async () => {
  const due = new Date();
  await Promise.all([stack.fire('Crawlshop', due), stack.fire('Crawlshop', due), stack.fire('Sweep')]);
  await finished(1);
  const authorizations = new Set(site.requests.map(({ headers }) => headers.authorization));
  expect([...authorizations]).toEqual([`Basic ${btoa(AUTH)}`]);

  const out = scratch();
  expect(await botsight(['report', '--stack', NAME, '--out', out], operator)).toMatchObject({ code: 0 });
  const [deployed, local] = [readOutput(out, site), await crawlSite(site)];
  expect(deployed.row('/app')).toMatchObject({ rendered: true, title: 'Rendered' });
  expect(deployed.fetched).toContain('/from-script');
  expect(byUrl(deployed.rows)).toEqual(byUrl(local.rows));
  expect(deployed.summary.cost.usd).toBeGreaterThan(0);
  expect(await takeDigests()).toHaveLength(1);
  expect(JSON.stringify(lambda.logs)).not.toMatch(new RegExp(`hunter2|${btoa(AUTH)}`));
});

test("the next run's digest says what is new and what is fixed", async () => {
  Object.assign(site.routes, { '/gone': html('Back'), '/new': html('New', anchors('/broken')) });
  await stack.fire('Crawlshop', new Date(Date.now() + 86_400_000));
  await finished(2);
  const digests = await takeDigests();
  expect(digests).toHaveLength(1);
  expect(digests[0].Message).toMatch(/New:\n.*broken.*Fixed:\n.*broken/is);
});

test("verify's role can add both runs to the trends", async () => {
  expect(lambda.logs.filter(({ level }) => level === 'ERROR')).toEqual([]);
  const database = stack.outputs.BotsightAthena;
  if (database) expect(await partitionsOf(database, 'links_by_id')).toHaveLength(2);
});

test("the operator's policy is enough to crawl, and without it the command says what to do", async () => {
  const args = ['crawl', `${site.url}/new`, '--stack', NAME, '--out', scratch()];
  expect(await lambda.during(botsight(args, operator))).toMatchObject({ code: 0 });
  if (!iamEnforced) return;
  const denied = await botsight(['status', '--stack', NAME], { env: credentialVariables(credentialsOf('render')) });
  expect(denied).toMatchObject({ code: 3, stderr: expect.stringContaining('BotsightOperatorPolicy') });
});

test("render's role cannot touch the table or other stages' data", async ({ skip }) => {
  skip(!iamEnforced, 'IAM is not enforced here');
  const credentials = credentialsOf('render');
  const blobs = s3Blobs(new S3Client({ credentials, forcePathStyle: true }), stack.outputs.BotsightBucket, 'crawls/a/');
  const table = dynamoTable(new DynamoDBClient({ credentials }), stack.outputs.BotsightTable);
  const denied = { $metadata: { httpStatusCode: 403 } };
  await blobs.put(KEYS.result(1, 1), 'its own');
  const ofFetch = [KEYS.result(1, 0), KEYS.warc(1, 0), KEYS.robots(site.url), KEYS.cached(CACHE_FOLDERS.common, 'a')];
  for (const key of [KEYS.plan, ...ofFetch, 'report.html']) {
    await expect(blobs.put(key, 'not its own')).rejects.toMatchObject(denied);
  }
  await expect(blobs.delete(KEYS.result(1, 1))).rejects.toMatchObject(denied);
  await expect(table.get({ partition: 'crawls', sort: 'a' })).rejects.toMatchObject(denied);
});

test('the daily log run counts real and fake Googlebots, and running it again changes no count', async () => {
  const now = new Date();
  const [, day, month, year] = now.toUTCString().split(' ');
  const line = (ip) => logLine({ ip, time: `${day}/${month}/${year}:00:00:00 +0000` });
  const source = s3Blobs(s3Client(), NAME, '');
  await source.put('edge/a.log', line(IP.common) + line(IP.stranger));
  await source.put('edge/b.log.gz', gzipSync(line(IP.common).repeat(2)));
  await source.put('elsewhere/c.log', line(IP.common));

  const results = [];
  for (const runs of [1, 2]) {
    await stack.fire('Logs', now);
    await until(() =>
      expect(lambda.logs.filter(({ message }) => message === 'Read the access logs')).toHaveLength(runs),
    );
    const blobs = s3Blobs(s3Client(), stack.outputs.BotsightBucket, 'logs/');
    results.push(await readJson(blobs, `days/${now.toISOString().slice(0, 10)}.json`));
  }
  expect(results[0]).toMatchObject({ claimed: 4, verified: 3, spoofed: 1 });
  expect(results[1]).toEqual(results[0]);
});

test("each function is within Lambda's limits on size", () => {
  const unzippedBytes =
    'import sys, zipfile; print(sum(i.file_size for z in sys.argv[1:] for i in zipfile.ZipFile(z).infolist()))';
  for (const { zips, environment } of stack.functions) {
    expect(Number(execFileSync(python(), ['-c', unzippedBytes, ...zips]))).toBeLessThan(250 * 2 ** 20);
    expect(JSON.stringify(environment).length).toBeLessThan(4096);
  }
  // Past this, CloudFormation takes no template at all.
  expect(statSync(stack.templateFile).size).toBeLessThan(1_000_000);
});

test('the template passes cfn-lint', () => {
  // W3005 is about a DependsOn that CDK always writes.
  const args = ['-c', 'from cfnlint.runner import main; main()', '--template', stack.templateFile, '-i', 'W3005'];
  expect(spawnSync(python(), args, { encoding: 'utf8' })).toMatchObject({ status: 0, stdout: '' });
});

test('a name that no stack can have fails the synth with the rule', async () => {
  await expect(cdk('synth', '--output', scratch(), '-c', 'name=my_stack')).rejects.toMatchObject({
    stderr: expect.stringContaining('botsight: name: expected a letter'),
  });
});

test('a mistake in the config fails the synth, and names its key', async () => {
  const config = scratchFile('botsight.yaml', 'crawls:\n  - { name: a, schedule: daily, seeds: "https://a.example/" }');
  await expect(cdk('synth', '--output', scratch(), '-c', `config=${config}`)).rejects.toMatchObject({
    stderr: expect.stringContaining(`${config}: crawls[0].schedule: expected`),
  });
});
