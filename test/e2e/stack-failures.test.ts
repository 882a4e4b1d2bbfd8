// The built command against a stack that is broken: its Chromium cannot start, and at first no function runs at all.
import { chmodSync } from 'node:fs';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { connectToStack } from '../../shared/aws/stack.ts';
import { crawlConfigSchema } from '../../shared/model/config.ts';
import { startCrawl } from '../../shared/pipeline/control.ts';
import { createPlan } from '../../shared/pipeline/create-plan.ts';
import { STACK_NAME, startAws, takeMessages } from '../support/aws.ts';
import { botsight, scratch, scratchFile } from '../support/command.ts';
import { builtFunctions, runFunctions } from '../support/lambda.ts';
import { html } from '../support/pages.ts';
import { serve } from '../support/site.ts';

const COMPLAINT = 'error while loading shared libraries: libnss3.so';

const aws = await startAws();
afterAll(() => aws.close());

const onStack = (...args) => botsight([...args, '--stack', STACK_NAME]);

test('with no function running, check-stack names discover, and a crawl is listed and can be stopped', async () => {
  const { url } = await serve({});
  const plan = createPlan('stuck', { config: crawlConfigSchema.parse({ seeds: [url] }), needsCredentials: false });
  await startCrawl(await connectToStack(STACK_NAME), plan);
  const [check, listed] = await Promise.all([onStack('check-stack', url, '--wait', '0.1'), onStack('status')]);
  expect(check).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/^discover +failed .*No discover worker took/),
  });
  expect(listed.stdout).toMatch(/stuck +starting/);
  expect((await onStack('stop', '--force')).stdout).toBe('Stopping stuck.\n');
  const report = await onStack('report', '--crawl', 'stuck', '--out', scratch());
  expect(report).toMatchObject({ code: 3, stderr: expect.stringMatching(/stopped by force.*resume stuck/s) });
  await takeMessages(process.env.BOTSIGHT_DISCOVER_QUEUE);
});

test("Chromium's own error reaches inspect, check-stack, status, the digest and the alarms", async () => {
  const chrome = scratchFile('chrome', `#!/bin/sh\necho "${COMPLAINT}" >&2\nexit 127`);
  chmodSync(chrome, 0o700);
  const broken = (render) => ({
    ...render,
    mayFail: true,
    environment: { ...render.environment, CHROME_PATH: chrome },
  });
  const functions = builtFunctions({ allowHost: '127.0.0.1' }, { discover: 1, fetch: 1, render: 1, verify: 1 });
  const lambda = runFunctions(functions.map((each) => (each.stage === 'render' ? broken(each) : each)));
  onTestFinished(() => lambda.stop());
  // One host each, so that neither waits for the other's turn.
  const sites = await Promise.all([serve({ '/': html('Home') }), serve({ '/': html('Home') })]);
  const [inspected, checked] = await lambda.during(
    Promise.all([onStack('inspect', sites[0].url, '--out', scratch()), onStack('check-stack', sites[1].url)]),
  );
  expect(inspected).toMatchObject({ code: 3, stdout: '', stderr: expect.stringContaining(COMPLAINT) });
  expect(checked).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(`fetch +passed.*\nrender +failed .*${COMPLAINT}`),
  });
  expect((await onStack('status')).stdout).toContain(COMPLAINT);
  for (const take of [aws.takeDigests, aws.takeAlarms])
    expect((await vi.waitUntil(async () => (await take())[0], { timeout: 20_000 })).Message).toContain(COMPLAINT);
});
