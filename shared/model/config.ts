import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { CRAWLING_AGENTS } from '../googlebot/crawlers.ts';
import { holdsCredentials, resolveUrl } from '../googlebot/url.ts';
import { OptionError, UsageError } from './errors.ts';
import { ruleSchema } from './extraction.ts';
import { holdsLogin, PROXY_EXPECTED, parseProxy } from './proxy.ts';

const MS_PER_UNIT = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** A worker must be able to finish its last request before its Lambda times out. */
const MAX_TIMEOUT_SECONDS = 120;

export function durationMs(duration: string): number {
  return Number.parseFloat(duration) * MS_PER_UNIT[duration.at(-1) as keyof typeof MS_PER_UNIT];
}

/** A list in which one item may stand alone, as people write YAML. */
export function listOf<Item extends z.ZodType>(item: Item) {
  type Input = z.input<Item>;
  return z.preprocess((value: Input | Input[]) => (Array.isArray(value) ? value : [value]), z.array(item)).default([]);
}

const httpUrl = z.string().transform((text, context) => {
  const url = resolveUrl(text);
  const hasCredentials = url ? holdsCredentials(text) : text.includes('@');
  if (url && !hasCredentials) return url;
  context.addIssue(
    hasCredentials ? 'a URL must not hold a password: use auth' : `"${text}" is not an http:// or https:// URL`,
  );
  return z.NEVER;
});

const pattern = z.string().regex(/^[/*]/, 'a pattern starts with / or *, as in robots.txt');

/** Users type these as columns in SQL, and one that is a number would lose its place in the order. */
const givenName = z.string().regex(/^\p{L}[\p{L}\p{N}_ -]{0,59}$/u);

const segmentPattern = z
  .string()
  .regex(/^([/*]|https?:\/\/)/, 'a pattern starts with / or *, as in robots.txt, or with https:// and a host');

function byName<Value extends z.ZodType>(value: Value) {
  const error = ({ code }: { code: string }): string | undefined =>
    code === 'invalid_key'
      ? 'a name starts with a letter, and has up to 60 letters, digits, spaces, - or _'
      : undefined;
  return z.record(givenName, value, { error }).default({});
}

/** Reads a host as people type it: bare, with a port, or as a URL. Null also if it holds a password. */
export function parseHost(typed: string): URL | null {
  const host = typed.includes('::') && !typed.includes('[') ? `[${typed}]` : typed;
  const url = typed.includes('@') ? null : URL.parse(host.includes('://') ? host : `https://${host}`);
  return url?.hostname ? url : null;
}

export const hostNameOf = (typed: string): string | null => parseHost(typed)?.hostname ?? null;

const hostName = z.string().refine(hostNameOf, 'expected a host, such as staging.internal');

/** As the user gives it, perhaps with a password. */
export const proxySchema = z.string().refine(parseProxy, PROXY_EXPECTED);

const USD_EXPECTED = 'expected US dollars above 0, such as 5 or 0.50';

/** The options that shape a crawl, wherever it runs. They are stored with it, so none may be a secret. */
export const crawlConfigSchema = z.strictObject({
  seeds: listOf(httpUrl),
  agent: z.enum(CRAWLING_AGENTS).default('smartphone'),
  asGoogle: z.boolean().default(false),
  render: z.enum(['auto', 'sample', 'always', 'never']).default('auto'),
  parity: z.boolean().default(false),
  assets: z.boolean().default(true),
  thirdParty: z.boolean().default(true),
  trapCuts: z.boolean().default(true),
  rate: z.number().nonnegative().optional(),
  concurrency: z.int().min(1).max(256).default(8),
  maxPages: z.int().min(1).default(100_000),
  maxDepth: z.int().nonnegative().optional(),
  maxTime: z
    .string()
    .regex(/^\d+(\.\d+)?[smhd]$/, 'expected a duration, such as 90s, 30m or 24h')
    .default('24h'),
  /** In US dollars. Only a stack bills anything. */
  maxCost: z.number(USD_EXPECTED).positive(USD_EXPECTED).optional(),
  timeout: z.number().positive().max(MAX_TIMEOUT_SECONDS).default(30),
  include: listOf(pattern),
  exclude: listOf(pattern),
  sitemap: listOf(httpUrl),
  ignoreNoindex: z.boolean().default(false),
  mapHost: listOf(
    z
      .string()
      .refine((pair) => pair.split('=').length === 2 && pair.split('=').every(hostNameOf), 'expected PROD=STAGING'),
  ),
  checkExternal: z.boolean().default(false),
  allowHost: listOf(hostName),
  proxy: proxySchema
    .refine((proxy) => !holdsLogin(parseProxy(proxy)), 'a stack takes a proxy’s password as proxyAuth in its secret')
    .optional(),
  failOn: z.enum(['error', 'warning']).optional(),
  /** Findings that the owner has accepted, by id and optionally a robots.txt-style pattern. */
  accept: listOf(z.strictObject({ id: z.string(), url: pattern.optional() })),
  /** Kinds of page, each with its patterns. The first that matches counts. */
  segments: byName(listOf(segmentPattern)),
  /** Values to take from each page. */
  extract: byName(ruleSchema),
  /** On a stack, the Secrets Manager secret that holds the site's credentials. */
  secret: z.string().optional(),
});

export type CrawlConfig = z.output<typeof crawlConfigSchema>;

/** Parses, or throws a `UsageError` that names each wrong key. `source` is the file that the input came from. */
export function parseInput<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
  source?: string,
): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const problems = result.error.issues.map(({ path, message }) =>
    [source, toDotPath(path), message].filter(Boolean).join(': '),
  );
  throw new (source ? UsageError : OptionError)(problems.join('\n'));
}

export const crawlIdSchema = z.string().regex(/^[\w-]{1,100}$/);
