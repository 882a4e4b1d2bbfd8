import { readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { loadConfig } from '../../../infra/cdk/load-config.ts';
import { scratchFile } from '../../support/command.ts';

const crawl = { name: 'shop', schedule: 'rate(1 day)', seeds: 'https://shop.example/' };
const withCrawl = (options) => ({ crawls: [{ ...crawl, ...options }] });

test.each([
  [{ crawl: [] }, '"crawl"'],
  [withCrawl({ maxPage: 5 }), 'crawls[0]: Unrecognized key: "maxPage"'],
  [withCrawl({ rate: 'fast' }), 'crawls[0].rate'],
  [withCrawl({ name: 'my shop' }), 'crawls[0].name'],
  [withCrawl({ seeds: [] }), 'crawls[0].seeds'],
  [withCrawl({ auth: 'user:hunter2' }), 'crawls[0].auth: a stack takes no credentials'],
  [withCrawl({ header: ['Cookie: hunter2'] }), 'crawls[0].header: a stack takes no credentials'],
  [withCrawl({ secret: '*' }), 'crawls[0].secret'],
  [withCrawl({ secret: 'a', seeds: ['https://a.example/', 'https://b.example/'] }), 'crawls[0]: Credentials'],
  [withCrawl({ previous: './last-week' }), 'crawls[0].previous'],
  [withCrawl({ robotsTxt: 'missing.txt' }), 'crawls[0]: robotsTxt: ENOENT'],
  [withCrawl({ accept: [{ id: 'orphans' }] }), /crawls\[0].*orphans/],
  [{ crawls: [crawl, crawl] }, 'crawls[1].name'],
  [{ logs: { bucket: 's3://logs' } }, 'logs.bucket'],
  [{ stages: { renderer: {} } }, 'stages: Unrecognized key: "renderer"'],
  [{ stages: { render: { workers: 1 } } }, 'stages.render.workers'],
  [{ stages: { verify: { memoryMb: 16_384 } } }, 'stages.verify.memoryMb'],
  [{ bucket: 's3://results' }, "bucket: expected a bucket's name"],
  [{ table: 'arn:aws:dynamodb:us-east-1:111122223333:table/a' }, "table: expected a table's name"],
  [{ kmsKey: 'alias/mine' }, "kmsKey: expected a key's ARN"],
  [{ subnets: ['sg-0a'] }, 'subnets[0]: expected an id, such as subnet-'],
  [{ athena: { scanLimitGb: 0 } }, 'athena.scanLimitGb'],
  [{ athena: { name: 'My-Crawls' } }, 'athena.name'],
])('%j is refused, by its key', (config, message) => {
  expect(() => loadConfig(config)).toThrow(message);
  expect(() => loadConfig(config)).not.toThrow('hunter2');
});

test('only false switches Athena off, and not a key whose settings are commented out', () => {
  const limits = [false, true, null, { scanLimitGb: 1 }].map(
    (athena) => loadConfig({ athena }).config.athena?.scanLimitGb,
  );
  expect(limits).toEqual([undefined, 10, 10, 1]);
});

test.each(['daily', 'rate(1 days)', 'rate(2 day)', 'rate(0 hours)', 'cron(0 3 * * *)', 'cron(0 3 * * * *)'])(
  'the schedule %s, which EventBridge would refuse, fails the synth',
  (schedule) => expect(() => loadConfig(withCrawl({ schedule }))).toThrow('crawls[0].schedule'),
);

test.each([
  'rate(1 hour)',
  'rate(12 hours)',
  'cron(0/15 8-17 ? * MON-FRI *)',
  'cron(0 3 L * ? *)',
  'cron(0 3 ? * 6#3 *)',
])('the schedule %s is taken', (schedule) =>
  expect(loadConfig(withCrawl({ schedule })).config.crawls[0].schedule).toBe(schedule),
);

test("files are read from the config's folder, and only the hosts that it names may be private", () => {
  const config = withCrawl({ seeds: [], list: 'urls.csv', robotsTxt: 'robots.txt', allowHost: 'cdn.internal' });
  const file = scratchFile('botsight.json', JSON.stringify({ ...config, allowHost: 'Preview.internal:8080' }));
  writeFileSync(join(dirname(file), 'urls.csv'), 'http://old.internal/a\n');
  writeFileSync(join(dirname(file), 'robots.txt'), 'User-agent: *');
  const { schedules, allowedHosts } = loadConfig(file).deployment;
  expect(schedules).toMatchObject([
    { plan: { mode: 'list', robotsTxt: 'User-agent: *' }, list: [{ url: 'http://old.internal/a' }] },
  ]);
  expect(allowedHosts.toSorted()).toEqual(['cdn.internal', 'old.internal', 'preview.internal']);
});

test.each(['\r\n', '\r'])('a config with %j for line ends keeps its schedules', (lineEnd) => {
  const saved = `\ufeff${readFileSync('botsight.example.yaml', 'utf8').replaceAll('\n', lineEnd)}`;
  expect(loadConfig(scratchFile('botsight.yaml', saved))).toEqual(loadConfig('botsight.example.yaml'));
});

test('the example is valid, also with its optional keys switched on', () => {
  expect(loadConfig('botsight.example.yaml').config.crawls).toHaveLength(2);
  const switchedOn = readFileSync('botsight.example.yaml', 'utf8').replace(/^# (?= *[a-z]\w+:)/gm, '');
  expect(loadConfig(scratchFile('botsight.yaml', switchedOn)).config).toMatchObject({
    vpc: 'new',
    logs: { prefix: 'cloudfront/' },
  });
});
