import type { LogEntry, LogFormat } from '../formats/access-log/format.ts';
import { faultInLayout, layoutFormat } from '../formats/access-log/layout.ts';
import { remembering } from '../formats/access-log/strings.ts';
import type { Claim } from '../googlebot/identity/claims.ts';
import { PROOFS, type Proof } from '../googlebot/identity/other-owners.ts';
import { upperCaseEscapes } from '../googlebot/url.ts';
import { UsageError } from '../model/errors.ts';
import type { LogReading } from '../model/log-summary.ts';
import { bareHostOf } from './hosts.ts';
import { isNotCrawler } from './identity/verification.ts';
import type { Verifier } from './identity/verifier.ts';
import { isPrivate, visitorFinder } from './proxies.ts';
import { scanLogs } from './scan.ts';
import type { LogFile } from './source.ts';
import type { Visit } from './visit.ts';

export interface VisitOptions {
  /** Addresses or CIDR ranges of the proxies whose X-Forwarded-For is to be believed. */
  readonly trustedProxy?: readonly string[];
  /** Leave out the requests that the log attributes to any other host. */
  readonly host?: readonly string[];
  /** An nginx `log_format` or Apache `LogFormat`, as it stands in the server's config. */
  readonly logFormat?: string;
}

/** Reading goes on while addresses are looked up, until this many requests are waiting for an answer. */
const MAX_WAITING = 5000;

const ABSOLUTE_TARGET = /^https?:\/\/([^/?]*)\/?(.*)/is;

const GIVEN_FORMAT = 'custom';

function givenFormat(logFormat: string): LogFormat {
  const fault = faultInLayout(logFormat);
  if (fault) throw new UsageError(`--log-format cannot be used: ${fault}.`);
  return layoutFormat(GIVEN_FORMAT, logFormat);
}

type Answer = Pick<Visit, 'standing' | 'verification'>;

const UNCHECKED: Answer = { standing: 'observed', verification: null };

const proofOf = remembering((name) => PROOFS[name.toLowerCase()] ?? null);

/** A private address is the site's own proxy, and disproves nothing. */
async function check(verifier: Verifier, claim: Claim, ip: string): Promise<Answer> {
  const proof = proofOf(claim.name);
  if (proof) return isPrivate(ip) ? UNCHECKED : { standing: await verifier.verifyOther(ip, proof), verification: null };
  const verification = await verifier.verify(ip);
  if (verification.class === claim.class) return { standing: 'verified', verification };
  const isDisproved = isNotCrawler(verification) && !isPrivate(ip);
  return { standing: isDisproved ? 'spoofed' : 'observed', verification };
}

/** Calls `onVisit` for each crawler's request in the files, in no fixed order. */
export async function readVisits(
  files: AsyncIterable<LogFile>,
  verifier: Verifier,
  { trustedProxy = [], host: wantedHosts = [], logFormat }: VisitOptions,
  onVisit: (visit: Visit) => void,
): Promise<LogReading> {
  const visitorOf = visitorFinder(trustedProxy);
  const wanted = new Set(wantedHosts.map((host) => bareHostOf(ABSOLUTE_TARGET.exec(host)?.[1] ?? host)));
  /** By what would bear a claim out, and then by address. */
  const answered = new Map<Claim['class'] | Proof, Map<string, Answer>>();
  const waiting: Promise<void>[] = [];

  function add(claim: Claim, entry: LogEntry): void {
    const absolute = entry.target.startsWith('/') ? null : ABSOLUTE_TARGET.exec(entry.target);
    const host = bareHostOf(absolute?.[1] ?? entry.host);
    if (host && wanted.size > 0 && !wanted.has(host)) return;
    const url = upperCaseEscapes(absolute ? `/${absolute[2]}` : entry.target);
    const proof = claim.class ?? proofOf(claim.name);
    const ip = proof && visitorOf(entry);
    const answer = ip ? answered.get(proof)?.get(ip) : UNCHECKED;
    if (answer) onVisit({ claim, entry, host, url, standing: answer.standing, verification: answer.verification });
    // A copy, so that a slow answer keeps no chunk of the log in memory.
    else if (ip) waiting.push(addWhenAnswered(ip, claim, structuredClone(entry)));
  }

  async function addWhenAnswered(ip: string, claim: Claim, entry: LogEntry): Promise<void> {
    const proof = claim.class ?? proofOf(claim.name);
    const answers = answered.get(proof) ?? new Map<string, Answer>();
    answered.set(proof, answers);
    answers.set(ip, await check(verifier, claim, ip));
    add(claim, entry);
  }

  async function ready(): Promise<void> {
    if (waiting.length >= MAX_WAITING) await Promise.all(waiting.splice(0));
  }

  const scan = await scanLogs(files, { add, ready }, logFormat === undefined ? undefined : givenFormat(logFormat));
  await Promise.all(waiting);
  const basis = await verifier.basis();
  const isUnused = logFormat !== undefined && scan.files.every(({ format }) => format !== GIVEN_FORMAT);
  const unused = isUnused ? ['No file fits --log-format. Compare it with a line of the log.'] : [];
  return { ...scan, ...basis, warnings: [...unused, ...scan.warnings, ...basis.warnings] };
}
