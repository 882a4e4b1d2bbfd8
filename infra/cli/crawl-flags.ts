// The flags that `crawl` and `inspect` share. Their defaults and checks are the config schema's, so none is set here.
import { InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { CRAWLING_AGENTS } from '../../shared/googlebot/crawlers.ts';
import { UsageError } from '../../shared/model/errors.ts';
import { PROXY_EXPECTED, parseProxy } from '../../shared/model/proxy.ts';
import type { CrawlOptions } from '../app/crawl-options.ts';

function number(typed: string): number {
  if (!/^\d[\d_]*(\.\d+)?$|^\.\d+$/.test(typed)) throw new InvalidArgumentError('Expected a number, 0 or more.');
  return Number(typed.replaceAll('_', ''));
}

const numeric = (flags: string, help: string): Option => new Option(flags, help).argParser(number) as Option;
const repeatable = (flags: string, help: string): Option =>
  new Option(flags, `${help}; repeatable`).argParser((value, earlier: string[] = []) => [...earlier, value]) as Option;
const plain = (flags: string, help: string): Option => new Option(flags, help);
const under = (heading: string, options: Option[]): Option[] => options.map((option) => option.helpGroup(heading));

export const stackFlag = (): Option => plain('--stack <name>', 'use this deployed stack in place of this machine');

export const maxCostFlag = (byDefault: string): Option =>
  numeric('--max-cost <usd>', `on a stack, end at this AWS cost; no effect on this machine (default: ${byDefault})`);

export const allowHostFlag = (): Option => repeatable('--allow-host <host>', 'let the crawl reach this private host');

export const proxyOption = new Option(
  '--proxy <url>',
  'send every request through this HTTP proxy (default: HTTPS_PROXY, HTTP_PROXY and NO_PROXY)',
).argParser((typed) => {
  // Commander's own error would repeat the password.
  if (!parseProxy(typed)) throw new UsageError(`--proxy: ${PROXY_EXPECTED}`);
  return typed;
});

export const credentialFlags = (): Option[] => [
  plain('--auth <user:password>', "basic authentication, for the seeds' site only (or BOTSIGHT_AUTH)"),
  repeatable("--header <'Name: value'>", "a header, for the seeds' site only (or BOTSIGHT_HEADER)"),
];

export const requestFlags = (): Option[] => [
  plain('--out <dir>', 'where results go (default: a new folder)'),
  plain('--config <file>', 'read these options from YAML or JSON'),
  plain('--name <name>', "which of a stack config's crawls to take"),
  stackFlag(),
  plain('--fail-on <severity>', 'exit with 1 on an error, or on a warning too; with --previous, on new ones only'),
  plain('--json', 'print the result as JSON'),
  ...under('As Google:', [
    plain('--agent <name>', `${CRAWLING_AGENTS.join(', ')} (default: smartphone)`),
    plain('--as-google', "send Google's exact User-Agent; for your own sites"),
    plain(
      '--render <mode>',
      'auto, sample, always or never. sample renders only a few pages of a template that scripts leave as it is (default: auto)',
    ),
    plain('--no-third-party', "contact no host outside the crawl's scope"),
  ]),
  ...under('Pace:', [
    numeric('--rate <n>', 'most requests a second to each host; 0 is no limit (default: 5, none for loopback)'),
    numeric('--concurrency <n>', 'most open requests to each host (default: 8)'),
    numeric('--timeout <seconds>', 'for one request, and for one render (default: 30)'),
  ]),
  ...under('Staging:', [
    ...credentialFlags(),
    plain('--robots-txt <file>', "use this file in place of the site's"),
    plain('--ignore-noindex', 'disregard a blanket noindex'),
    repeatable('--map-host <prod=staging>', "read production URLs as staging's"),
    allowHostFlag(),
    proxyOption as Option,
  ]),
];

export const siteFlags = (): Option[] => [
  ...under('What to crawl:', [
    repeatable('--sitemap <url>', 'a sitemap besides those in robots.txt'),
    plain('--list <file>', 'check these URLs and follow no links: one column, or old,expected'),
    repeatable('--include <pattern>', 'only pages that match this robots.txt-style pattern'),
    repeatable('--exclude <pattern>', 'no URL that matches this pattern'),
    plain('--no-assets', 'fetch no CSS, scripts, images or video beyond what a render needs'),
    plain('--parity', 'also crawl each page as the other device, and compare'),
    plain('--check-external', "request each outside link's target once"),
    plain('--previous <dir>', "recrawl that crawl's URLs too, and compare with it"),
  ]),
  ...under('Budgets:', [
    numeric('--max-pages <n>', 'pages to request (default: 100000)'),
    numeric('--max-depth <n>', 'clicks from a seed'),
    plain('--max-time <duration>', 'such as 90s or 30m (default: 24h)'),
    maxCostFlag('12 for each 100,000 of --max-pages, and at least 1'),
    plain('--no-trap-cuts', 'cut nothing as a crawler trap; only the other budgets end the crawl'),
  ]),
];

/** Commander gives `true` for a `--no-` flag that was not typed, which must not override a config file. */
export function typedOptions({ json: _, ...flags }: Record<string, unknown>): CrawlOptions {
  const negatable = ['assets', 'thirdParty', 'trapCuts'];
  return Object.fromEntries(Object.entries(flags).filter(([key, value]) => !(negatable.includes(key) && value)));
}
