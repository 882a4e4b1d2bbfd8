// Plays Lambda and its event source mappings: built bundles, each worker a process of its own, fed from SQS.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { DeleteMessageCommand, ReceiveMessageCommand, SQSClient } from '@aws-sdk/client-sqs';
import { writeDeployment } from '../../infra/cdk/deployment-files.ts';
import { loadConfig } from '../../infra/cdk/load-config.ts';
import { queueVariable } from '../../shared/pipeline/deployment.ts';
import { STAGES, TOPOLOGY } from '../../shared/pipeline/topology.ts';
import { credentialVariables, STACK_NAME } from './aws.ts';

const inProject = (path) => fileURLToPath(new URL(`../../${path}`, import.meta.url));

/** The built functions, for the emulators of `startAws`. `config` is a stack's. */
export function builtFunctions(config = {}, workers = {}) {
  const { deployment } = loadConfig(config);
  return STAGES.map((stage) => ({
    stage,
    ...TOPOLOGY[stage],
    workers: workers[stage] ?? TOPOLOGY[stage].workers,
    queueUrl: process.env[queueVariable(stage)],
    environment: {
      ...process.env,
      ...TOPOLOGY[stage].variables,
      BOTSIGHT_CHROMIUM_PACK: inProject('node_modules/@sparticuz/chromium/bin'),
    },
    unpack(folder) {
      cpSync(inProject(`dist/lambda/${stage}`), folder, { recursive: true });
      writeDeployment(folder, stage, deployment);
    },
  }));
}

/**
 * Runs functions until `stop`. They are unpacked outside the project, where no node_modules can help them.
 * `onInvocation` hears of each message as it ends, while its process is still there.
 */
export function runFunctions(functions, onInvocation = (_invocation) => {}) {
  const folder = mkdtempSync(join(tmpdir(), 'botsight-lambda-'));
  const stopping = new AbortController();
  const { signal } = stopping;
  const logs = [];
  const children = [];

  function coldStart({ stage, memoryMb, environment, credentials }) {
    const root = join(folder, stage);
    const child = fork(inProject('test/support/lambda-runtime.mjs'), {
      cwd: root,
      // As the bootstrap script of Lambda's Node runtime divides the function's memory.
      execArgv: [
        `--max-semi-space-size=${Math.floor(memoryMb / 20)}`,
        `--max-old-space-size=${Math.ceil(memoryMb * 0.9)}`,
      ],
      silent: true,
      env: {
        POWERTOOLS_SERVICE_NAME: STACK_NAME,
        // Lambda unpacks the function and its layers into these folders.
        ...JSON.parse(JSON.stringify(environment).replace('"/var/task', `"${root}`).replace('"/opt"', `"${root}-opt"`)),
        ...(credentials && credentialVariables(credentials)),
        LAMBDA_TASK_ROOT: root,
        TMPDIR: join(folder, 'tmp'),
        AWS_LAMBDA_FUNCTION_NAME: stage,
        AWS_EXECUTION_ENV: 'AWS_Lambda_nodejs24.x',
      },
    });
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (line) => logs.push(line.startsWith('{') ? JSON.parse(line) : { line }));
    }
    children.push({ stage, child, closed: once(child, 'close') });
    return child;
  }

  async function work(lambda, idle) {
    const { stage, queueUrl: QueueUrl, memoryMb, timeoutSeconds, batchSize = 1 } = lambda;
    // The mapping reads the queue under the function's role.
    const sqs = new SQSClient({ useQueueUrlAsEndpoint: false, credentials: lambda.credentials });
    const receive = new ReceiveMessageCommand({
      QueueUrl,
      MaxNumberOfMessages: batchSize,
      WaitTimeSeconds: 1,
      VisibilityTimeout: timeoutSeconds,
    });
    for (;;) {
      const { Messages: messages = [] } = await sqs.send(receive, { abortSignal: signal });
      const [message] = messages;
      if (!message) continue;
      const startedAt = performance.now();
      // Like Lambda, start a process only when every warm one is busy.
      const child = idle.pop() ?? coldStart(lambda);
      child.send({
        event: { Records: messages.map(({ MessageId, Body }) => ({ messageId: MessageId, body: Body })) },
        context: { functionName: stage, memoryLimitInMB: String(memoryMb), awsRequestId: message.MessageId },
      });
      const { batchItemFailures } = await replyOf(child, signal);
      onInvocation({ stage, pid: child.pid, wallMs: performance.now() - startedAt });
      idle.push(child);
      if (batchItemFailures.length > 0 && !lambda.mayFail) throw new Error(`${stage} failed on ${message.Body}`);
      for (const { ReceiptHandle } of messages) await sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
    }
  }

  mkdirSync(join(folder, 'tmp'));
  const workers = functions.flatMap((lambda) => {
    lambda.unpack(join(folder, lambda.stage), join(folder, `${lambda.stage}-opt`));
    const idle = [];
    return Array.from({ length: lambda.workers }, () => work(lambda, idle));
  });
  const failure = Promise.all(workers).catch(async (error) => {
    if (signal.aborted) return;
    const errors = logs.filter(({ level, line }) => level === 'ERROR' || line);
    throw new Error(`${error.message}\n${JSON.stringify(errors, null, 1)}`);
  });
  failure.catch(() => {});

  return {
    logs,
    pidsOf: (wanted) => children.filter(({ stage }) => stage === wanted).map(({ child }) => child.pid),
    /** Waits for `promise`, but rejects as soon as a function fails, where Lambda would quietly try again. */
    during: (promise) => Promise.race([promise, failure]),
    async stop() {
      stopping.abort();
      await Promise.allSettled(workers);
      for (const { child } of children) child.kill();
      await Promise.all(children.map(({ closed }) => closed));
      rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}

async function replyOf(child, stopped) {
  const answered = new AbortController();
  const options = { signal: AbortSignal.any([stopped, answered.signal]) };
  const died = once(child, 'close', options).then(([code]) =>
    Promise.reject(new Error(`A function exited with ${code}`)),
  );
  try {
    return (await Promise.race([once(child, 'message', options), died]))[0];
  } finally {
    answered.abort();
  }
}
