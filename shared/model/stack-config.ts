// botsight.yaml, as a stack reads it.
import * as z from 'zod';
import { faultInLayout } from '../formats/access-log/layout.ts';
import { crawlConfigSchema, crawlIdSchema, listOf } from './config.ts';

const RATE = /^rate\((1 (minute|hour|day)|(?!1 )[1-9]\d* (minute|hour|day)s)\)$/;
/** Six fields, of which either the day of the month or the day of the week is a question mark. */
const CRON = /^cron\(([\d*,/-]+ ){2}(\? [\w*,/-]+ [\w*,/#-]+|[\w*,/-]+ [\w*,/-]+ \?) [\d*,/-]+\)$/;

const schedule = z
  .string()
  .refine(
    (expression) => RATE.test(expression) || CRON.test(expression),
    'expected an EventBridge schedule, such as rate(1 day), rate(6 hours) or cron(0 3 ? * MON *)',
  );

const secret = z.string().regex(/^(arn:[\w:-]+)?[\w/+=.@-]+$/, 'expected the name or ARN of a Secrets Manager secret');

const credentials = z.never('a stack takes no credentials here: put them in Secrets Manager, and name it as secret');

const scheduledCrawl = crawlConfigSchema
  .extend({
    name: z.string().regex(/^[a-z\d][\w-]{0,39}$/i, 'expected up to 40 letters, digits, hyphens or underscores'),
    schedule,
    robotsTxt: z.string().optional(),
    list: z.string().optional(),
    previous: z.union([z.literal(false), crawlIdSchema], "expected a crawl's id, or false").optional(),
    secret: secret.optional(),
    auth: credentials.optional(),
    header: credentials.optional(),
  })
  .refine(({ seeds, list }) => seeds.length > 0 !== (list !== undefined), {
    path: ['seeds'],
    error: 'give either seeds or a list',
  });

const bucket = z.string().regex(/^[a-z\d][a-z\d.-]{1,61}[a-z\d]$/, "expected a bucket's name, without s3://");

const logs = z.strictObject({
  bucket,
  prefix: z
    .string()
    .regex(/^(?!\/)[^*?]*$/, 'a prefix has no leading slash and no wildcard')
    .default(''),
  schedule: schedule.default('cron(30 2 * * ? *)'),
  method: z.enum(['ranges', 'dns', 'both']).default('both'),
  ranges: z.url().optional(),
  dns: z.string().optional(),
  trustedProxy: listOf(z.union([z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], 'expected an address or a CIDR range')),
  host: listOf(z.string()),
  logFormat: z
    .string()
    .superRefine((format, context) => {
      const fault = faultInLayout(format);
      if (fault) context.addIssue({ code: 'custom', message: fault });
    })
    .optional(),
});

/** Lambda's own limits, except that no stage can work in less than 512 MB. */
const stage = z
  .strictObject({ memoryMb: z.int().min(512).max(10_240).optional(), workers: z.int().min(2).max(1000).optional() })
  .prefault({});

const athena = z.strictObject({
  name: z
    .string()
    .regex(/^[a-z][a-z\d_]{0,127}$/, 'expected a lower-case letter, then such letters, digits or underscores')
    .optional(),
  /** Athena takes no limit under 10 MB. */
  scanLimitGb: z.number().min(0.01).max(1_000_000).default(10),
});

/** `false` becomes null. `true`, or a key with nothing under it, stands for the defaults. */
const athenaOrSwitch = z.preprocess((value: boolean | null | z.input<typeof athena>) => {
  if (value === false) return null;
  return value === true || value === null ? {} : value;
}, athena.nullable());

const idsOf = (kind: string) =>
  listOf(z.string().regex(new RegExp(`^${kind}-[\\da-f]+$`), `expected an id, such as ${kind}-0a1b2c3d`));

export const stackConfigSchema = z.strictObject({
  crawls: listOf(scheduledCrawl).superRefine((crawls, context) => {
    const repeated = crawls.findIndex(({ name }, index) => crawls.findIndex((crawl) => crawl.name === name) < index);
    if (repeated >= 0) context.addIssue({ code: 'custom', path: [repeated, 'name'], message: 'this name is taken' });
  }),
  logs: logs.optional(),
  email: listOf(z.email()),
  retentionDays: z.int().min(1).default(90),
  stages: z.strictObject({ discover: stage, fetch: stage, render: stage, verify: stage }).prefault({}),
  vpc: z
    .string()
    .regex(/^(new|vpc-[\da-f]+)$/, "expected new, or a VPC's id")
    .optional(),
  subnets: idsOf('subnet'),
  securityGroups: idsOf('sg'),
  bucket: bucket.optional(),
  table: z
    .string()
    .regex(/^[\w.-]{3,255}$/, "expected a table's name, not its ARN")
    .optional(),
  kmsKey: z
    .string()
    .regex(/^arn:[\w-]+:kms:[\w-]+:\d{12}:key\/[\w-]+$/, "expected a key's ARN, not its id or an alias")
    .optional(),
  athena: athenaOrSwitch.optional(),
  /** Private hosts and secrets for crawls that the command starts, besides those that the schedules name. */
  allowHost: crawlConfigSchema.shape.allowHost,
  secrets: listOf(secret),
  chromiumIn: z.enum(['layer', 'package']).optional(),
});

export type AthenaConfig = z.output<typeof athena>;
export const DEFAULT_ATHENA: AthenaConfig = athena.parse({});

export type StackConfig = z.output<typeof stackConfigSchema>;
export type StackConfigInput = z.input<typeof stackConfigSchema>;
