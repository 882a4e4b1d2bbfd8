// Four weeks of the shop's traffic. Apart from Googlebot's, every address is one of those kept for documentation.
import { hash } from 'node:crypto';
import { DAY_MS } from '../../../shared/formats/days.ts';
import { userAgentOf } from '../../../shared/googlebot/crawlers.ts';
import { RANGE_FILES } from '../../../shared/googlebot/identity/addresses.ts';
import { PAGE_PATHS, shopReply } from './shop.ts';

const DAYS = 28;
const GOOGLE_NETWORK = '66.249.66';

const LINKED = PAGE_PATHS.filter((path) => !path.startsWith('/clearance/'));
/** On sale until yesterday, so the log and the crawl disagree on it. */
const WITHDRAWN = '/packs/alpine-haul-bag';
const GOOGLE_PATHS = [
  ...LINKED,
  '/',
  '/robots.txt',
  '/shop.css',
  '/rucksacks',
  '/packs/?sort=price',
  '/summer-catalogue',
  WITHDRAWN,
];

const VISITORS = [
  { userAgent: userAgentOf('smartphone', true), network: GOOGLE_NETWORK, hosts: 30, perDay: 40, paths: GOOGLE_PATHS },
  { userAgent: userAgentOf('desktop', true), network: GOOGLE_NETWORK, hosts: 30, perDay: 6, paths: GOOGLE_PATHS },
  // A price scraper in disguise.
  { userAgent: userAgentOf('desktop', true), network: '203.0.113', hosts: 1, perDay: 8, paths: PAGE_PATHS },
  { userAgent: 'Mozilla/5.0 (compatible; bingbot/2.0)', network: '192.0.2', hosts: 9, perDay: 9, paths: LINKED },
  { userAgent: 'Mozilla/5.0 (compatible; GPTBot/1.2)', network: '192.0.2', hosts: 9, perDay: 14, paths: LINKED },
  {
    userAgent: 'Mozilla/5.0 (iPhone) Mobile Safari/604.1',
    network: '198.51.100',
    hosts: 250,
    perDay: 50,
    paths: LINKED,
  },
];

/** Looks random, and is the same on every run. */
const pick = (below: number, ...seed: readonly (string | number)[]): number =>
  hash('sha1', seed.join(), 'buffer').readUIntBE(0, 6) % below;

function logTime(ms: number): string {
  const [, day, month, year, time] = new Date(ms).toUTCString().split(' ');
  return `${day}/${month}/${year}:${time} +0000`;
}

/** In nginx's combined format with the response time, for the weeks before `now`. */
export function accessLog(origin: string, now: number): string {
  const firstDayMs = (Math.floor(now / DAY_MS) - DAYS) * DAY_MS;
  const visits = VISITORS.flatMap(({ userAgent, network, hosts, perDay, paths }, visitor) => {
    const answers = paths.map((path) => {
      const { status, body } = shopReply(origin, path === WITHDRAWN ? '/packs/' : path, userAgent);
      return `"GET ${path} HTTP/1.1" ${status} ${Buffer.byteLength(body)}`;
    });
    return Array.from({ length: perDay * DAYS }, (_, visit) => {
      const choose = (what: string, below: number): number => pick(below, what, visitor, visit);
      const ms = firstDayMs + choose('time', DAYS * DAY_MS);
      const answer = answers[choose('path', answers.length)];
      const seconds = (60 + choose('wait', 200)) / 1000;
      return {
        ms,
        line: `${network}.${1 + choose('host', hosts)} - - [${logTime(ms)}] ${answer} "-" "${userAgent}" ${seconds.toFixed(3)}\n`,
      };
    });
  });
  return visits
    .sort((a, b) => a.ms - b.ms)
    .map(({ line }) => line)
    .join('');
}

/** Stand-ins for the address lists that Google publishes, by file name, so that nothing is downloaded. */
export function rangeFiles(): [string, string][] {
  return Object.entries(RANGE_FILES).map(([name, addressClass], index) => {
    const prefix =
      addressClass === 'common' ? { ipv4Prefix: `${GOOGLE_NETWORK}.0/27` } : { ipv6Prefix: `2001:db8:${index}::/48` };
    return [name, JSON.stringify({ prefixes: [prefix] })];
  });
}
