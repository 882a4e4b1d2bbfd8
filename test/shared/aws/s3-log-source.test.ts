import { text } from 'node:stream/consumers';
import { PutObjectCommand } from '@aws-sdk/client-s3';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { s3Client } from '../../../shared/aws/clients.ts';
import { s3LogSource } from '../../../shared/aws/s3-log-source.ts';
import { downloadingAhead } from '../../../shared/logs/read-ahead.ts';
import { startAws } from '../../support/aws.ts';
import { botsight, scratch } from '../../support/command.ts';
import { logLine, rangeFiles, writeFolder } from '../../support/logs.ts';
import { serve } from '../../support/site.ts';

const OBJECTS = {
  'cdn/': Buffer.alloc(0),
  'cdn/a b.log': logLine({ url: '/a' }),
  'cdn/2/b.log': logLine({ url: '/b' }),
  other: logLine(),
};

beforeAll(async () => {
  const aws = await startAws();
  for (const [Key, Body] of Object.entries(OBJECTS))
    await s3Client().send(new PutObjectCommand({ Bucket: 'results', Key, Body }));
  return aws.close;
});

const list = (url, since) => Array.fromAsync(s3LogSource(url)(since));

test('lists the objects under a prefix that were written since a time', async () => {
  const files = await list('s3://results/cdn/', Date.now() - 60_000);
  expect(files.map(({ name }) => name)).toEqual(['s3://results/cdn/2/b.log', 's3://results/cdn/a b.log']);
  expect(await text(files[1].open())).toBe(OBJECTS['cdn/a b.log']);
  expect(await list('s3://results/cdn/', Date.now() + 60_000)).toEqual([]);
  expect(await Array.fromAsync(s3LogSource('s3://results/cdn/')(0, files[0].name))).toMatchObject([
    { name: files[1].name },
  ]);
});

test('explains a bucket that does not exist', async () => {
  await expect(list('s3://missing')).rejects.toMatchObject({
    name: 'WorkError',
    message: expect.stringContaining('NoSuchBucket'),
  });
});

test('the command reads s3:// URLs', async () => {
  const ranges = writeFolder(scratch(), rangeFiles());
  const { stdout } = await botsight(['logs', 's3://results/cdn', '--ranges', ranges, '--method', 'ranges', '--json']);
  expect(JSON.parse(stdout).verified).toBe(2);
});

test('skips the years that names show to be old, but not a log that is written long after its date', async () => {
  const DAY_MS = 86_400_000;
  const since = Date.UTC(2026, 11, 30);
  const series = (nameOf, lateDays = 0) =>
    Array.from({ length: 100 }, (_, back) => since - back * DAY_MS).map((at) => ({
      key: nameOf(new Date(at).toISOString().slice(0, 10)),
      at: at + lateDays * DAY_MS,
    }));
  const objects = [
    ...series((day) => `E1.${day}-00.gz`, 1),
    ...series((day) => `alb/123456789012/${day.replaceAll('-', '/')}/a.gz`),
    ...series((day) => `weekly-${day}.log`, 7),
  ].sort((a, b) => (a.key < b.key ? -1 : 1));
  // The emulator cannot backdate an object.
  const bucket = await serve({
    '*'({ url }) {
      const query = new URL(url, 'http://bucket').searchParams;
      const rest = objects.filter(
        ({ key }) => key > (query.get('continuation-token') ?? query.get('start-after') ?? ''),
      );
      const page = rest.slice(0, 10);
      const contents = page.map(
        ({ key, at }) =>
          `<Contents><Key>${key}</Key><Size>1</Size><LastModified>${new Date(at).toISOString()}</LastModified></Contents>`,
      );
      const next = `<IsTruncated>${rest.length > 10}</IsTruncated><NextContinuationToken>${page.at(-1)?.key}</NextContinuationToken>`;
      return `<ListBucketResult>${contents.join('')}${next}</ListBucketResult>`;
    },
  });
  vi.stubEnv('AWS_ENDPOINT_URL', bucket.url);
  onTestFinished(() => void vi.unstubAllEnvs());
  const recent = objects.filter(({ at }) => at >= since).map(({ key }) => `s3://logs/${key}`);
  expect((await list('s3://logs', since)).map(({ name }) => name)).toEqual(recent);
  expect(bucket.requests.length).toBeLessThan(15);
});

test('small files are downloaded together, and still given in order', async () => {
  const lastIsAsked = Promise.withResolvers();
  async function* files() {
    for (const name of ['a', 'b', 'c']) {
      async function* open() {
        if (name === 'c') lastIsAsked.resolve();
        await lastIsAsked.promise;
        yield Buffer.from(name);
      }
      yield { name, remoteBytes: 1, open };
    }
  }
  expect(await Array.fromAsync(downloadingAhead(files()), (file) => text(file.open()))).toEqual(['a', 'b', 'c']);
});
