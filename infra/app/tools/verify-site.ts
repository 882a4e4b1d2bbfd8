// Documented by Google: https://support.google.com/webmasters/answer/9008080
// Site Verifier is started by a user, and so does not consult robots.txt.
import type { Resolver } from 'node:dns/promises';
import { isIP } from 'node:net';
import { headerValue } from '../../../shared/formats/headers.ts';
import { decodeHtml } from '../../../shared/formats/html/decode.ts';
import { extractPage } from '../../../shared/formats/html/extract.ts';
import { DEFAULT_CAP_BYTES, MAX_REDIRECT_HOPS } from '../../../shared/googlebot/limits.ts';
import { isServerError, isSuccess } from '../../../shared/googlebot/status.ts';
import { UsageError, WorkError } from '../../../shared/model/errors.ts';
import type { HttpResponse } from '../../../shared/net/client.ts';
import { createResolver, dnsRecordsOf } from '../../../shared/net/dns.ts';
import { type Access, describe, download, type Visitor } from './download.ts';
import { typedUrl } from './typed-url.ts';

type Method = 'file' | 'meta' | 'dns';

interface Outcome {
  /** Null when there was no answer to judge. */
  readonly verified: boolean | null;
  readonly detail: string;
}

export interface SiteVerification {
  readonly verified: boolean;
  /** The method that succeeded. */
  readonly method: Method | null;
  readonly checks: readonly (Outcome & { readonly method: Method })[];
}

const TXT_PREFIX = 'google-site-verification=';

const domainOf = (url: string): string => new URL(url).hostname.replace(/^www\./, '');
const isAddress = (hostname: string): boolean => hostname.startsWith('[') || isIP(hostname) !== 0;

async function checkResponse(
  url: string,
  visitor: Visitor,
  judge: (response: HttpResponse & { url: string }) => Outcome,
): Promise<Outcome> {
  const result = await download(url, visitor, { capBytes: DEFAULT_CAP_BYTES, maxHops: MAX_REDIRECT_HOPS });
  if (result.outcome === 'failed' || isServerError(result.status)) return { verified: null, detail: describe(result) };
  return isSuccess(result.status) ? judge(result) : { verified: false, detail: describe(result) };
}

function checkFile(token: string, visitor: Visitor): Promise<Outcome> {
  const name = /^google\w+\.html$/.test(token) ? token : `google${token}.html`;
  const expected = `google-site-verification: ${name}`;
  const { origin, pathname } = new URL(visitor.site);
  const folder = pathname.replace(/\/([^/]*\.[^/]*)?$/, '');
  return checkResponse(`${origin}${folder}/${name}`, visitor, ({ url, body }) => {
    if (domainOf(url) !== domainOf(origin))
      return { verified: false, detail: `The file redirects to another domain: ${url}` };
    const verified = new TextDecoder().decode(body).trim() === expected;
    return { verified, detail: `${url} ${verified ? 'holds' : 'must hold only'} "${expected}"` };
  });
}

function checkMeta(token: string, visitor: Visitor): Promise<Outcome> {
  return checkResponse(visitor.site, visitor, ({ url, body, headers }) => {
    const tokens = extractPage(decodeHtml(body, headerValue(headers, 'content-type')).text, url).siteVerification;
    if (tokens.includes(token)) return { verified: true, detail: `${url} has the meta tag` };
    const found = tokens.length > 0 ? `only other tokens: ${tokens.join(', ')}` : 'no google-site-verification tag';
    return { verified: false, detail: `The head of ${url} has ${found}` };
  });
}

/** A record on a domain also verifies its subdomains. */
async function checkDns(token: string, name: string, resolver: Resolver): Promise<Outcome> {
  const records = await dnsRecordsOf(resolver.resolveTxt(name));
  if (typeof records === 'string') return { verified: null, detail: `No DNS answer for ${name} (${records})` };
  const record = TXT_PREFIX + token;
  if (records.some((parts) => parts.join('') === record))
    return { verified: true, detail: `${name} has the TXT record` };
  const parent = name.slice(name.indexOf('.') + 1);
  if (/\../.test(parent) && !isAddress(name)) return checkDns(token, parent, resolver);
  return { verified: false, detail: `${name} has no TXT record "${record}"` };
}

/** Tries each method in turn, and stops at the first that succeeds. */
export async function checkOwnership(
  url: string,
  options: { token: string; method?: Method; dns?: string } & Access,
): Promise<SiteVerification> {
  const token = options.token.trim().replace(TXT_PREFIX, '');
  if (!/^[\w.+/=-]+$/.test(token))
    throw new UsageError('--token takes the code that Search Console gives, without the tag or quotes round it');
  const visitor: Visitor = {
    site: typedUrl(url),
    agent: 'site-verifier',
    asGoogle: options.asGoogle,
    proxy: options.proxy,
  };
  const { hostname } = new URL(visitor.site);
  const resolver = createResolver(options.dns);
  const run = {
    file: () => checkFile(token, visitor),
    meta: () => checkMeta(token, visitor),
    dns: () => checkDns(token, hostname, resolver),
  };
  const possible: Method[] = isAddress(hostname) ? ['file', 'meta'] : ['file', 'meta', 'dns'];

  const checks: SiteVerification['checks'][number][] = [];
  for (const method of options.method ? [options.method] : possible) {
    const outcome = await run[method]();
    checks.push({ method, ...outcome });
    if (outcome.verified) return { verified: true, method, checks };
  }
  // DNS alone cannot speak for a site that is down, unless it is all that was asked for.
  const essential = checks.filter(({ method }) => options.method || method !== 'dns');
  if (essential.every(({ verified }) => verified === null))
    throw new WorkError(`Could not check. ${essential[0]?.detail}`);
  return { verified: false, method: null, checks };
}
