import { Readable } from 'node:stream';
import { expect, test } from 'vitest';
import { runDailyLogs } from '../../../functions/verify/daily-logs.ts';
import { fileBlobs } from '../../../infra/local/file-blobs.ts';
import { readJson } from '../../../shared/store/packing.ts';
import { scratch } from '../../support/command.ts';
import { IP, logLine, RANGE_ROUTES } from '../../support/logs.ts';
import { confirmed, serveDns } from '../../support/name-server.ts';
import { serve } from '../../support/site.ts';

const december = (day, hour) => Date.UTC(2026, 11, day, hour);

/** Written at 06:00, so it holds the evening of the day before as well. */
const rotatedOn = (day) => ({
  name: `${day}.log`,
  modifiedAt: december(day, 6),
  async *open() {
    yield Buffer.from(logLine({ time: `0${day - 1}/Dec/2026:20:00:00 +0000` }));
    yield Buffer.from(logLine({ time: `0${day}/Dec/2026:05:00:00 +0000`, ip: IP.stranger }));
  },
});

async function setUp() {
  const records = confirmed(IP.stranger, 'new.googlebot.com');
  const [site, dns, blobs] = [await serve(RANGE_ROUTES), await serveDns(records), fileBlobs(scratch())];
  const files = [2, 3, 4, 5, 6].map(rotatedOn);
  const run = (day, isTimeUp = () => false) => {
    const now = december(day, 7);
    async function* source(since, after = '') {
      yield* files.filter(({ name, modifiedAt }) => name > after && modifiedAt >= since && modifiedAt <= now);
    }
    return runDailyLogs(source, blobs, now, { ranges: site.url, dns: dns.address }, isTimeUp);
  };
  const stored = () => Promise.all([1, 2, 3, 4, 5].map((day) => readJson(blobs, `days/2026-12-0${day}.json`)));
  return { site, dns, records, run, stored };
}

test('a second run changes no count, and downloads no ranges', async () => {
  const { run, stored, site, dns } = await setUp();
  await run(4);
  const first = await stored();
  expect(first.map((day) => day?.verified)).toEqual([1, 2, 2, 1, undefined]);
  expect(dns.questions).toHaveLength(2);
  await run(4);
  expect(await stored()).toEqual(first);
  expect(site.requests).toHaveLength(5);
});

test('the next run completes the day in progress, and keeps a day of which it sees only the end', async () => {
  const { run, stored } = await setUp();
  await run(4);
  await run(5);
  const days = (await stored()).map(({ verified, complete }) => `${verified} ${complete ? 'complete' : 'partial'}`);
  expect(days).toEqual(['1 partial', '2 complete', '2 complete', '2 complete', '1 partial']);
});

test('a DNS outage does not undo what was verified', async () => {
  const { run, stored, records } = await setUp();
  await run(4);
  const before = await stored();
  for (const question of Object.keys(records)) records[question] = 'SERVFAIL';
  expect((await run(4)).warnings).toEqual([expect.stringContaining('DNS gave no answer')]);
  expect(await stored()).toEqual(before);
});

test('reads a layout of the site’s own, and writes a day on which no crawler came', async () => {
  const log = `${december(2, 9)} ${IP.common} / 200 Googlebot/2.1\n${december(3, 9)} ${IP.stranger} / 200 Firefox\n`;
  async function* source() {
    yield { name: 'own.log', open: () => Readable.from([Buffer.from(log)]) };
  }
  const options = { ranges: (await serve(RANGE_ROUTES)).url, logFormat: '%{msec}t %a %U %s %{User-Agent}i' };
  const { days } = await runDailyLogs(source, fileBlobs(scratch()), december(4, 7), options);
  expect(days.map(({ day, verified }) => `${day} ${verified}`)).toEqual(['2026-12-02 1', '2026-12-03 0']);
});

test('a run that takes several invocations gives what a single one does, and gives way to a later run', async () => {
  const [single, several] = [await setUp(), await setUp()];
  const step = (day) => several.run(day, () => true);
  const whole = await single.run(4);
  expect([await step(4), await step(4), await step(4)]).toEqual(['unfinished', 'unfinished', whole]);
  expect(await several.stored()).toEqual(await single.stored());

  expect([await step(5), await step(4), await step(5)]).toEqual(['unfinished', 'superseded', 'unfinished']);
  expect(await step(5)).toEqual(await single.run(5));
});
