// Tells a firewall's answer from the site's, by the marks that each vendor leaves.

import { headerValue } from '../formats/headers.ts';
import type { HttpResponse } from './client.ts';

type Response = Pick<HttpResponse, 'status' | 'headers' | 'body' | 'mimeType'>;
type HeaderMarks = Readonly<Record<string, RegExp>>;

export interface Firewall {
  readonly name: string;
  /** What the site's owner can do to let the crawl in. */
  readonly wayIn: string;
}

interface Vendor extends Firewall {
  /** Any of these says that the response came through it. */
  readonly headers: HeaderMarks;
  /** Any of these says that the response is a challenge, whatever its status. */
  readonly challengeHeaders?: HeaderMarks;
  readonly challengePage?: RegExp;
}

const ANY = /^/;

const letIn = (rule: string): string =>
  `${rule} for a secret header and send that with --header, or allow the fixed address that you crawl from`;

export const UNKNOWN_FIREWALL: Firewall = { name: 'A firewall or rate limit', wayIn: letIn('Add an allow rule') };

/** A platform comes before the network that it runs on: Shopify's answers carry Cloudflare's headers too. */
const VENDORS: readonly Vendor[] = [
  {
    name: 'Shopify',
    wayIn:
      'Create a signature under Online Store, Preferences, Crawler access, and send its three headers with --header',
    headers: { 'powered-by': /shopify/i, 'x-shopid': ANY, 'x-sorting-hat-shopid': ANY },
  },
  {
    name: 'DataDome',
    wayIn: letIn('Add a custom allow rule'),
    headers: { 'x-datadome': ANY, 'x-dd-b': ANY },
    challengePage: /\.captcha-delivery\.com/,
  },
  {
    name: 'Vercel',
    wayIn: letIn('Add a firewall bypass rule'),
    headers: { 'x-vercel-mitigated': ANY },
    challengeHeaders: { 'x-vercel-mitigated': /challenge/ },
    challengePage: /<title>Vercel Security Checkpoint</,
  },
  {
    name: 'AWS WAF',
    wayIn: letIn('Put first in the web ACL an Allow rule'),
    headers: { 'x-cache': /Error from cloudfront/, server: /^awselb/ },
    challengeHeaders: { 'x-amzn-waf-action': /challenge|captcha/ },
  },
  {
    name: 'Akamai',
    wayIn: letIn('Add a Bot Manager exception'),
    headers: { server: /^AkamaiGHost/, 'akamai-grn': ANY },
    challengePage: /\/_sec\/cp_challenge\//,
  },
  {
    name: 'Imperva',
    wayIn: letIn('Add an allowlist rule'),
    headers: { 'x-iinfo': ANY },
    challengePage: /Incapsula incident ID/,
  },
  {
    name: 'Sucuri',
    wayIn: 'Allow the fixed address that you crawl from',
    headers: { 'x-sucuri-block': ANY },
    challengePage: /sucuri_cloudproxy_js/,
  },
  {
    name: 'Cloudflare',
    wayIn: letIn('Add a WAF custom rule with the action Skip'),
    headers: { server: /^cloudflare/ },
    challengeHeaders: { 'cf-mitigated': /challenge/ },
    challengePage: /<title>Just a moment\.\.\.<.*(Checking your browser|Enable JavaScript and cookies|_cf_chl_opt)/s,
  },
];

/** A challenge is small and leads nowhere on the site, unlike a page that writes about one or loads a vendor's script. */
const MAX_CHALLENGE_BYTES = 32_768;
const LINK_WITHIN_SITE = /<a\s[^>]*href=["']?(?!["']|#|https?:|mailto:)/i;

const CHALLENGE_HEADERS = new Set(VENDORS.flatMap(({ challengeHeaders = {} }) => Object.keys(challengeHeaders)));

const hasMark = ({ headers }: Response, marks: HeaderMarks = {}): boolean =>
  Object.entries(marks).some(([name, pattern]) => {
    const value = headerValue(headers, name);
    return typeof value === 'string' && pattern.test(value);
  });

/** The firewall that the response came through, as far as its headers say. */
export function firewallOf(response: Response): Firewall | undefined {
  return VENDORS.find(({ headers }) => hasMark(response, headers));
}

/** The firewall that answered with a test for human visitors in place of the page, if one did. */
export function challengerOf(response: Response): Firewall | undefined {
  const { body, mimeType, headers } = response;
  const mayBeChallenge = mimeType === 'text/html' && body.length <= MAX_CHALLENGE_BYTES;
  const html = mayBeChallenge ? Buffer.from(body.buffer, body.byteOffset, body.length).toString('latin1') : '';
  const leadsNowhere = mayBeChallenge && !LINK_WITHIN_SITE.test(html);
  // Nearly every response ends here.
  if (!leadsNowhere && !headers.some((header) => CHALLENGE_HEADERS.has(header[0]))) return undefined;
  const vendor = VENDORS.find(
    ({ challengeHeaders, challengePage }) =>
      hasMark(response, challengeHeaders) || (leadsNowhere && challengePage?.test(html)),
  );
  const isShop = vendor && firewallOf(response)?.name === 'Shopify';
  return isShop ? firewallOf(response) : vendor;
}

/** `deed` is what it does to the crawl, as in "answers 403". */
export function describeWall({ name, wayIn }: Firewall, deed: string): string {
  return `${name} ${deed}. ${wayIn}.`;
}
