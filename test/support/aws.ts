// DynamoDB, S3, SQS and SNS on loopback, in this process, holding what a stack would.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { CreateTableCommand } from '@aws-sdk/client-dynamodb';
import { CreateBucketCommand } from '@aws-sdk/client-s3';
import { CreateTopicCommand, SNSClient, SubscribeCommand } from '@aws-sdk/client-sns';
import { CreateQueueCommand, DeleteMessageCommand, ReceiveMessageCommand } from '@aws-sdk/client-sqs';
import dynalite from 'dynalite';
import { buildApp } from 'fauxqs';
import { dynamoClient, s3Client, sqsClient } from '../../shared/aws/clients.ts';
import { OUTPUTS, queueVariable } from '../../shared/pipeline/deployment.ts';
import { STAGES } from '../../shared/pipeline/topology.ts';

export const STACK_NAME = 'botsight';

async function listen(server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return `http://127.0.0.1:${server.address().port}`;
}

/** Starts the emulators and points this process, and those that it starts, at them. `secrets` maps names to text. */
export async function startAws({ secrets = {} } = {}) {
  const [dynamo, fauxqs] = [dynalite({ createTableMs: 0 }), buildApp({ logger: false })];
  const lookups = createServer(async (request, response) => {
    const { status, body } = answerLookup(await text(request), secrets);
    response.writeHead(status).end(body);
  });
  const lookupUrl = await listen(lookups);
  Object.assign(process.env, {
    AWS_ENDPOINT_URL: await fauxqs.listen({ port: 0, host: '127.0.0.1' }),
    AWS_ENDPOINT_URL_DYNAMODB: await listen(dynamo),
    AWS_ENDPOINT_URL_CLOUDFORMATION: lookupUrl,
    AWS_ENDPOINT_URL_SECRETS_MANAGER: lookupUrl,
    BOTSIGHT_BUCKET: 'results',
    BOTSIGHT_TABLE: 'frontier',
  });

  await s3Client().send(new CreateBucketCommand({ Bucket: process.env.BOTSIGHT_BUCKET }));
  await dynamoClient().send(
    new CreateTableCommand({
      TableName: process.env.BOTSIGHT_TABLE,
      BillingMode: 'PAY_PER_REQUEST',
      AttributeDefinitions: ['pk', 'sk'].map((AttributeName) => ({ AttributeName, AttributeType: 'S' })),
      KeySchema: [
        { AttributeName: 'pk', KeyType: 'HASH' },
        { AttributeName: 'sk', KeyType: 'RANGE' },
      ],
    }),
  );
  for (const stage of STAGES) process.env[queueVariable(stage)] = await createQueue(stage);
  const { TopicArn } = await new SNSClient().send(new CreateTopicCommand({ Name: 'digests' }));
  process.env.BOTSIGHT_DIGEST_TOPIC = TopicArn;
  const alarms = await new SNSClient().send(new CreateTopicCommand({ Name: 'alarms' }));
  process.env.BOTSIGHT_ALARM_TOPIC = alarms.TopicArn;

  return {
    takeDigests: await subscribe(TopicArn),
    takeAlarms: await subscribe(alarms.TopicArn),
    async close() {
      for (const server of [dynamo, fauxqs.server, lookups]) server.closeAllConnections();
      lookups.close();
      await Promise.all([new Promise((resolve) => dynamo.close(resolve)), fauxqs.close()]);
    },
  };
}

/** Stands in for the two calls that no emulator here answers: GetSecretValue and DescribeStacks. */
function answerLookup(request, secrets) {
  if (request.startsWith('{')) {
    const SecretString = secrets[JSON.parse(request).SecretId];
    const body = SecretString ? { SecretString } : { __type: 'ResourceNotFoundException', message: 'No such secret' };
    return { status: SecretString ? 200 : 400, body: JSON.stringify(body) };
  }
  const name = new URLSearchParams(request).get('StackName');
  if (name !== STACK_NAME) {
    const error = `<Code>ValidationError</Code><Message>Stack with id ${name} does not exist</Message>`;
    return { status: 400, body: `<ErrorResponse><Error>${error}</Error></ErrorResponse>` };
  }
  const outputs = Object.entries({
    [OUTPUTS.bucket]: process.env.BOTSIGHT_BUCKET,
    [OUTPUTS.retentionDays]: 90,
    [OUTPUTS.table]: process.env.BOTSIGHT_TABLE,
    [OUTPUTS.discoverQueue]: process.env.BOTSIGHT_DISCOVER_QUEUE,
  }).map(([key, value]) => `<member><OutputKey>${key}</OutputKey><OutputValue>${value}</OutputValue></member>`);
  const result = `<Stacks><member><Outputs>${outputs.join('')}</Outputs></member></Stacks>`;
  return {
    status: 200,
    body: `<DescribeStacksResponse><DescribeStacksResult>${result}</DescribeStacksResult></DescribeStacksResponse>`,
  };
}

export const createQueue = async (QueueName) =>
  (await sqsClient().send(new CreateQueueCommand({ QueueName }))).QueueUrl;

/** Removes and returns the bodies of the messages that are due. */
export async function takeMessages(QueueUrl) {
  const sqs = sqsClient();
  const { Messages = [] } = await sqs.send(new ReceiveMessageCommand({ QueueUrl, MaxNumberOfMessages: 10 }));
  for (const { ReceiptHandle } of Messages) await sqs.send(new DeleteMessageCommand({ QueueUrl, ReceiptHandle }));
  return Messages.length > 0
    ? [...Messages.map(({ Body }) => JSON.parse(Body)), ...(await takeMessages(QueueUrl))]
    : [];
}

/** Returns a function that takes what has been published since. */
export async function subscribe(TopicArn) {
  const name = `inbox-${TopicArn.split(':').at(-1).slice(-40)}-${Date.now()}`;
  const url = await createQueue(name);
  const Endpoint = TopicArn.replace(':sns:', ':sqs:').replace(/[^:]+$/, name);
  await new SNSClient().send(new SubscribeCommand({ TopicArn, Protocol: 'sqs', Endpoint }));
  return () => takeMessages(url);
}

export const credentialVariables = ({ accessKeyId, secretAccessKey, sessionToken }) => ({
  AWS_ACCESS_KEY_ID: accessKeyId,
  AWS_SECRET_ACCESS_KEY: secretAccessKey,
  AWS_SESSION_TOKEN: sessionToken,
});
