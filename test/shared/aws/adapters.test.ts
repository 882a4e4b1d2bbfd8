// What the emulators never do: the adapters against a server that answers as a troubled AWS would.
import { createHash } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { CLIENT_CONFIG, dynamoClient, s3Client, sqsClient } from '../../../shared/aws/clients.ts';
import { dynamoTable } from '../../../shared/aws/dynamo-table.ts';
import { takeUsage } from '../../../shared/aws/meter.ts';
import { s3Blobs } from '../../../shared/aws/s3-blobs.ts';
import { sqsQueue } from '../../../shared/aws/sqs-queue.ts';
import { serve } from '../../support/site.ts';

afterEach(() => void vi.unstubAllEnvs());

/** Answers each request with the next reply. */
async function troubledAws(...replies) {
  const server = await serve({
    '*': (...exchange) => {
      const reply = replies.shift();
      return typeof reply === 'function' ? reply(...exchange) : reply;
    },
  });
  vi.stubEnv('AWS_ENDPOINT_URL', server.url);
  takeUsage();
  return server;
}

const s3Error = (status, code) => ({ status, body: `<Error><Code>${code}</Code></Error>` });
const dynamoError = (type) => ({ status: 400, body: JSON.stringify({ __type: type }) });

test('only the failed entries of a batch are sent again', async () => {
  const sent = [];
  const accepting = (count) => async (request) => {
    const { Entries } = await json(request);
    sent.push(Entries.map(({ MessageBody }) => JSON.parse(MessageBody).crawl));
    const Successful = Entries.slice(0, count).map(({ Id, MessageBody }) => ({
      Id,
      MD5OfMessageBody: createHash('md5').update(MessageBody).digest('hex'),
    }));
    return { body: JSON.stringify({ Successful, Failed: Entries.slice(count) }) };
  };
  await troubledAws(accepting(1), accepting(2));
  const steps = ['a', 'b', 'c'].map((crawl) => ({ type: 'step', crawl }));
  await sqsQueue(sqsClient(), () => 'queue').send('discover', steps);
  expect(sent).toEqual([
    ['a', 'b', 'c'],
    ['b', 'c'],
  ]);
  expect(takeUsage()).toEqual({ sqsRequests: 2 });
});

test('a claim whose reply was lost is still won', async () => {
  const hangUp = (request) => void request.socket.destroy();
  await troubledAws(hangUp, s3Error(412, 'PreconditionFailed'), { body: 'mine' });
  expect(await s3Blobs(s3Client(), 'bucket', 'a/').create('claim', 'mine')).toBe(true);
  expect(takeUsage()).toEqual({ s3Writes: 2, s3Reads: 1 });
});

test('a contested claim is tried again', async () => {
  await troubledAws(s3Error(409, 'ConditionalRequestConflict'), { status: 200 });
  expect(await s3Blobs(s3Client(), 'bucket', 'a/').create('claim', 'mine')).toBe(true);
});

test('a denied read is not taken for a missing blob', async () => {
  await troubledAws(s3Error(403, 'AccessDenied'));
  await expect(s3Blobs(s3Client(), 'bucket', 'a/').get('plan')).rejects.toMatchObject({ name: 'AccessDenied' });
});

test('a throttled write is tried again, and a failed condition is billed by the kilobyte', async () => {
  await troubledAws(dynamoError('ThrottlingException'), dynamoError('ConditionalCheckFailedException'));
  const item = { key: { partition: 'p', sort: 's' }, value: Buffer.alloc(2500), version: 'v' };
  expect(await dynamoTable(dynamoClient(), 'table').put(item, null)).toBe(false);
  expect(takeUsage()).toEqual({ dynamoWriteUnits: 3 });
});

test('a body that is reset, and then stalls, goes on from where it was, in the same version of the object', async () => {
  const { requestHandler } = CLIENT_CONFIG;
  const { socketTimeout } = requestHandler;
  requestHandler.socketTimeout = Math.min(socketTimeout, 500);
  onTestFinished(() => void Object.assign(requestHandler, { socketTimeout }));
  const partly = (text, length, then) => (_, response) =>
    void response.writeHead(206, { 'content-length': length, etag: '"v1"' }).write(text, () => then(response));
  const reset = (response) => response.socket.end();
  const server = await troubledAws(
    partly('abc', 9, reset),
    partly('def', 6, () => {}),
    { status: 206, body: 'ghi' },
  );
  expect(String(await s3Blobs(s3Client(), 'bucket', 'a/').get('warc', { offset: 10, length: 9 }))).toBe('abcdefghi');
  expect(server.requests.at(-1).headers).toMatchObject({ range: 'bytes=16-18', 'if-match': '"v1"' });
});

test('a body that never gets further fails by name', async () => {
  const breakOff = ({ socket }) => void socket.end('HTTP/1.1 200 OK\r\ncontent-length: 9\r\n\r\n');
  await troubledAws(...Array(5).fill(breakOff));
  await expect(s3Blobs(s3Client(), 'bucket', 'a/').get('warc')).rejects.toThrow(
    'Could not download s3://bucket/a/warc',
  );
});
