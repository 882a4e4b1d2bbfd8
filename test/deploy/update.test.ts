// Deploys the last release, built from git, and updates it to this commit while a crawl is under way. Then another
// stack takes over its results.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DynamoDBClient } from '@aws-sdk/client-dynamodb';
import { GetQueueAttributesCommand } from '@aws-sdk/client-sqs';
import { afterAll, expect, test, vi } from 'vitest';
import { stringify } from 'yaml';
import { s3Client, sqsClient } from '../../shared/aws/clients.ts';
import { dynamoTable } from '../../shared/aws/dynamo-table.ts';
import { s3Blobs } from '../../shared/aws/s3-blobs.ts';
import { listCrawls, openCrawlIds } from '../../shared/pipeline/control.ts';
import { summaryKey } from '../../shared/store/athena/layout.ts';
import { readJson } from '../../shared/store/packing.ts';
import { builtCommit, RELEASE_COMMIT } from '../bench/tools.ts';
import { subscribe } from '../support/aws.ts';
import { botsight, readOutput, scratch } from '../support/command.ts';
import { runFunctions } from '../support/lambda.ts';
import { html } from '../support/pages.ts';
import { SCRIPTED_SITE } from '../support/scripted-site.ts';
import { startSite } from '../support/site.ts';
import { cdk, deploy } from './deployed-stack.ts';
import { partitionsOf, startEmulator } from './emulator.ts';

const POLL_ENDS_MS = 2000;
const NAME = `botsight-update-${Date.now()}`;
const folder = mkdtempSync(join(tmpdir(), 'botsight-update-'));
const [emulator, site] = await Promise.all([startEmulator(), startSite({ ...SCRIPTED_SITE })]);
const config = join(folder, 'botsight.yaml');
const crawls = [{ name: 'shop', schedule: 'rate(1 day)', seeds: `${site.url}/` }];
writeFileSync(config, stringify({ crawls }));

afterAll(() => {
  site.close();
  emulator.stop();
  rmSync(folder, { recursive: true, force: true });
});

async function runUntil(functions, check) {
  const lambda = runFunctions(functions);
  try {
    await lambda.during(vi.waitFor(check, { timeout: 240_000, interval: 500 }));
  } finally {
    await lambda.stop();
  }
  // The emulator goes on with a poll that was given up, which would take the next message for minutes.
  await sleep(POLL_ENDS_MS);
  expect(lambda.logs.filter(({ level }) => level === 'ERROR')).toEqual([]);
}

async function messagesFor({ queueUrl: QueueUrl }) {
  const AttributeNames = ['', 'NotVisible', 'Delayed'].map((state) => `ApproximateNumberOfMessages${state}`);
  const { Attributes } = await sqsClient().send(new GetQueueAttributesCommand({ QueueUrl, AttributeNames }));
  return Object.values(Attributes).reduce((sum, count) => sum + Number(count), 0);
}

let kept;
const keptTable = () => dynamoTable(new DynamoDBClient(), kept.table);
const inDays = (days) => new Date(Date.now() + days * 86_400_000);

/** A crawl stays open until its digest has gone out. */
const finished = (count) => async () => {
  expect((await listCrawls(keptTable())).map(({ phase }) => phase)).toEqual(Array(count).fill('done'));
  expect(await openCrawlIds(keptTable())).toEqual([]);
};

test('the released stack updates in place, keeps its crawls, and finishes the one in flight', async () => {
  const released = await deploy(NAME, config, join(folder, 'released'), builtCommit(RELEASE_COMMIT));
  kept = { bucket: released.outputs.BotsightBucket, table: released.outputs.BotsightTable };
  await released.fire('Crawlshop');
  await runUntil(released.functions, finished(1));

  // Without render, the second run comes to rest with a batch half done.
  site.routes['/gone'] = html('Back');
  await released.fire('Crawlshop', inDays(1));
  const [discover, fetch, render] = released.functions;
  await runUntil([discover, fetch], async () => {
    expect(await messagesFor(render)).toBeGreaterThan(0);
    for (const stage of [discover, fetch, discover, fetch]) expect(await messagesFor(stage)).toBe(0);
  });
  const takeDigests = await subscribe(released.outputs.BotsightDigestTopic);

  const updated = await deploy(NAME, config, join(folder, 'updated'));
  // The CDK command knows from AWS's own schemas which changes replace a resource. moto does not.
  const { stdout, stderr } = await cdk('diff', '--app', updated.app, '--template', released.templateFile);
  expect(stdout + stderr).toContain('[~] AWS::Lambda::Function');
  expect(stdout + stderr).not.toMatch(/^\[.\] AWS::.* (replace|replaced|destroy|orphan)$/m);
  expect(updated.physicalIds).toMatchObject(released.physicalIds);
  expect(updated.outputs).toMatchObject(released.outputs);

  await updated.fire('Sweep');
  await runUntil(updated.functions, finished(2));
  expect(await takeDigests()).toMatchObject([{ Message: expect.stringMatching(/Fixed:\n.*broken/is) }]);
  const [second, first] = await listCrawls(keptTable());
  for (const [{ id }, status] of [
    [first, 404],
    [second, 200],
  ]) {
    const out = scratch();
    expect(await botsight(['report', '--stack', NAME, '--crawl', id, '--out', out])).toMatchObject({ code: 0 });
    const { row, summary } = readOutput(out, site);
    expect([row('/gone').status, row('/app').title, summary.complete]).toEqual([status, 'Rendered', true]);
  }

  const bucket = s3Blobs(s3Client(), updated.outputs.BotsightBucket, '');
  expect(await readJson(bucket, summaryKey('shop', second.id))).toMatchObject({ id: second.id });
  const database = updated.outputs.BotsightAthena;
  if (database) expect(await partitionsOf(database, 'pages')).toEqual([second.id]);
});

// moto would delete what CloudFormation keeps, so the first stack only lies idle. A template test checks what is kept.
test('a new stack that attaches the bucket and the table has the old crawls, and compares with them', async () => {
  writeFileSync(config, stringify({ crawls, ...kept }));
  const name = `${NAME}-again`;
  const again = await deploy(name, config, join(folder, 'again'));
  const takeDigests = await subscribe(again.outputs.BotsightDigestTopic);
  delete site.routes['/gone'];
  await again.fire('Crawlshop', inDays(2));
  await runUntil(again.functions, finished(3));
  expect(await takeDigests()).toMatchObject([{ Message: expect.stringMatching(/New:\n.*broken/is) }]);

  const [third, second, first] = (await listCrawls(keptTable())).map(({ id }) => id);
  expect(await botsight(['report', '--stack', name, '--crawl', first, '--out', scratch()])).toMatchObject({ code: 0 });
  const database = again.outputs.BotsightAthena;
  if (database) expect((await partitionsOf(database, 'pages')).sort()).toEqual([second, third]);
});
