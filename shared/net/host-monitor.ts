// Watches how a batch's own host copes, and tells the host's trouble from a page's.
//
// A bad answer is in doubt until a later request is answered well. If none is, the monitor probes: it asks again for
// pages that answered well before. If those fail too, the host is in trouble, and the answers in doubt count for nothing.

import { headerValue } from '../formats/headers.ts';
import { isGone } from '../googlebot/coverage.ts';
import { isRedirect, isSuccess } from '../googlebot/status.ts';
import { type HostReport, type HostShare, withGoodPage } from '../model/batch.ts';
import type { HostTrouble } from '../model/host-trouble.ts';
import { isWorthRetrying } from '../model/policy.ts';
import type { Role } from '../model/records.ts';
import { describeWall, firewallOf, UNKNOWN_FIREWALL } from './firewalls.ts';
import { ALIKE_IN_A_ROW, outlineOf, Placeholders } from './placeholders.ts';
import { type Answer, resultOf } from './response-cache.ts';

export interface Observation {
  readonly url: string;
  readonly role: Role;
  readonly answer: Answer;
  /** From `nextSequence`, as the request was sent. */
  readonly sequence: number;
  /** A URL that has failed before and fails again says more about itself than about its host. */
  readonly kind: 'first' | 'retry' | 'probe';
  /** It was asked for by the agent that probes are sent as. */
  readonly canBeProbe: boolean;
  /** What a 304 stands for. */
  readonly storedBody?: Uint8Array;
}

interface Prober {
  /** Sends a probe. Gives null if it cannot. */
  ask(url: string): Promise<Answer | null>;
  /** Whether no request is open or waiting for its turn. */
  isIdle(): boolean;
}

interface Doubt {
  readonly role: Role;
  readonly isOfPlaceholder: boolean;
  /** Only a request with this sequence number or a later one can clear it. */
  readonly from: number;
  resolve(hostIsWell: boolean): void;
}

/** How long a doubt waits for other requests to clear it, while there are any. */
const PROBE_AFTER_MS = 2000;
/** This many first attempts that fail in a row are worth a probe, though they will be retried. */
const FAILURES_IN_A_ROW = 3;
/** Once a probe has gone well, the batch may well be full of 404s or redirects, and a longer run is needed. */
const ALIKE_AFTER_PROBE = 25;
/** With no page to probe, it takes this many challenges or refused connections in a row to blame the host. */
const REFUSALS_IN_A_ROW = 25;

const PLACEHOLDER: HostTrouble = {
  state: 'down',
  reason: `It answers every URL with the same page, as during maintenance. Is that a firewall’s? ${UNKNOWN_FIREWALL.wayIn}.`,
};

type Found = 'trouble' | 'probedWell' | 'wall' | 'firstGoodPage' | 'placeholder';

export class HostMonitor {
  readonly findings: { failuresInARow: number } & { -readonly [Key in Found]?: HostReport[Key] };
  readonly placeholders: Placeholders;
  readonly #interruption = new AbortController();
  readonly #prober: Prober;
  readonly #bad = new WeakSet<Answer>();
  #goodPages: readonly string[];
  #doubts: Doubt[] = [];
  #timer: NodeJS.Timeout | undefined;
  #probing: Promise<void> | undefined;
  #sent = 0;
  #lastBad: Answer | undefined;
  #refusalsInARow = 0;
  #alike: { as: string | null; count: number } = { as: null, count: 0 };

  constructor(share: HostShare, prober: Prober) {
    this.findings = { failuresInARow: share.failuresInARow };
    this.placeholders = new Placeholders(share);
    this.#goodPages = share.goodPages;
    this.#prober = prober;
  }

  /** Aborted when the host is in trouble, or cannot be asked whether it is. The leg then hands back what it has not done. */
  get interrupted(): AbortSignal {
    return this.#interruption.signal;
  }

  get canProbe(): boolean {
    return this.#goodPages.length > 0;
  }

  get hasDoubts(): boolean {
    return this.#doubts.length > 0;
  }

  get probing(): Promise<void> | undefined {
    return this.#probing;
  }

  nextSequence(): number {
    return this.#sent++;
  }

  note(observation: Observation): void {
    const { url, answer, role, kind } = observation;
    if (this.canProbe) this.placeholders.note(url, role, answer);
    if (role === 'page') {
      const as = likenessOf(answer);
      this.#alike = { as, count: as !== null && as === this.#alike.as ? this.#alike.count + 1 : 1 };
    }
    // A run puts in doubt what is otherwise believed: a 4xx, or a redirect to one place.
    const tooMany = this.findings.probedWell ? ALIKE_AFTER_PROBE : ALIKE_IN_A_ROW;
    const isOneOfMany = role === 'page' && this.#alike.count >= tooMany;
    const isBad = kind === 'probe' ? !isGoodPage(answer) : isOneOfMany || isFault(answer, role);
    if (isBad || this.placeholders.isSuspect(url)) this.#noteBad(observation);
    else this.#noteGood(observation);
  }

  /**
   * Whether the host is to blame for an answer, or may be. `matters` says that the answer will be acted on, which is
   * worth a probe.
   */
  async isToBlame(answer: Answer, role: Role, matters: boolean): Promise<boolean> {
    if (!this.#bad.has(answer)) return false;
    if (this.interrupted.aborted) return true;
    if (!this.canProbe || !(matters || this.#isFailing)) return false;
    const { promise: isWell, resolve } = Promise.withResolvers<boolean>();
    const isOfPlaceholder = isGoodPage(answer);
    this.#doubts.push({ role, isOfPlaceholder, from: this.#sent, resolve });
    this.#timer ??= setTimeout(() => this.#probeIfInDoubt(), PROBE_AFTER_MS);
    // It would pass for content if the host came back first.
    if (isOfPlaceholder) this.#probeIfInDoubt();
    else this.probeIfIdle();
    return !(await isWell);
  }

  /** Probes without delay if no other request is coming that could clear the doubts. */
  probeIfIdle(): void {
    if (this.hasDoubts) setImmediate(() => this.#prober.isIdle() && this.#probeIfInDoubt());
  }

  /** One good answer is enough, since either page may have broken by itself. */
  async probe(): Promise<void> {
    const { suspect } = this.placeholders;
    let answer: Answer | null = null;
    for (const url of this.#goodPages) {
      answer = await this.#prober.ask(url);
      if (!answer || !this.#bad.has(answer)) break;
    }
    if (!answer || this.#bad.has(answer)) return this.#interrupt(answer ?? this.#pauseAsEvidence());
    this.findings.probedWell = true;
    if (suspect !== undefined) this.placeholders.trust(suspect);
    if (this.placeholders.suspect === undefined) this.#resolveDoubts((doubt) => doubt.isOfPlaceholder, true);
  }

  /** A host that fails again and again, and asks for a pause that is too long to probe after, has said enough. */
  #pauseAsEvidence(): Answer | null {
    const last = this.#lastBad;
    return this.#isFailing && last?.outcome === 'fetched' && headerValue(last.headers, 'retry-after') ? last : null;
  }

  get #isFailing(): boolean {
    return this.findings.failuresInARow >= FAILURES_IN_A_ROW;
  }

  #probeIfInDoubt(): void {
    if (!this.hasDoubts) return;
    this.#probing ??= this.probe().then(() => {
      this.#probing = undefined;
      this.#probeIfInDoubt();
    });
  }

  #noteBad({ answer, kind }: Observation): void {
    this.#bad.add(answer);
    this.#lastBad = answer;
    if (kind === 'first') this.findings.failuresInARow++;
    if (this.canProbe) return;
    if (resultOf(answer) === 403) this.findings.wall ??= troubleOf(answer).reason;
    const isRefusal = answer.outcome === 'failed' && ['challenged', 'connect', 'dns'].includes(answer.code);
    if (isRefusal && ++this.#refusalsInARow >= REFUSALS_IN_A_ROW) this.#interrupt(answer);
  }

  #noteGood({ url, role, answer, sequence, canBeProbe, storedBody }: Observation): void {
    this.#refusalsInARow = 0;
    // A network in front of a site can go on serving its static files, so they vouch only for their like.
    const isCleared = (doubt: Doubt): boolean => sequence >= doubt.from && (role === 'page' || role === doubt.role);
    if (this.hasDoubts) this.#resolveDoubts(isCleared, true);
    if (role !== 'page') return;
    this.findings.failuresInARow = 0;
    if (!canBeProbe || answer.outcome !== 'fetched' || !isGoodPage(answer)) return;
    const isFirst = !this.canProbe;
    this.#goodPages = withGoodPage(this.#goodPages, url);
    if (!isFirst || !this.canProbe) return;
    const outline = outlineOf((!isSuccess(answer.status) && storedBody) || answer.body);
    this.findings.firstGoodPage = { url, outline };
    this.placeholders.trust(outline);
  }

  #interrupt(evidence: Answer | null): void {
    if (evidence) this.findings.trouble ??= troubleOf(evidence);
    if (this.findings.trouble === PLACEHOLDER) this.findings.placeholder = this.placeholders.suspect;
    this.#interruption.abort();
    this.#resolveDoubts(() => true, false);
  }

  #resolveDoubts(which: (doubt: Doubt) => boolean, hostIsWell: boolean): void {
    for (const doubt of this.#doubts.filter(which)) doubt.resolve(hostIsWell);
    this.#doubts = this.#doubts.filter((doubt) => !which(doubt));
    if (this.hasDoubts) return;
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}

const isGoodPage = (answer: Answer): boolean =>
  answer.outcome === 'fetched' && (isSuccess(answer.status) || answer.status === 304);

const isClientError = (status: number): boolean => status >= 400 && status < 500;

function isFault(answer: Answer, role: Role): boolean {
  const result = resultOf(answer);
  // Pages ask their APIs who is logged in all the time.
  return isWorthRetrying(result) || result === 403 || (result === 401 && role !== 'resource');
}

/** During a deploy some hosts know no page at all, or send every visitor to one notice. Firewalls use any 4xx. */
function likenessOf(answer: Answer): string | null {
  if (answer.outcome !== 'fetched' || !(isClientError(answer.status) || isRedirect(answer.status))) return null;
  return `${answer.status} ${headerValue(answer.headers, 'location')?.split('?', 1)[0]}`;
}

function troubleOf(answer: Answer): HostTrouble {
  if (answer.outcome === 'failed') {
    const { code, reason } = answer;
    return code === 'challenged' ? { state: 'walled', reason } : { state: 'down', reason: `${reason}.` };
  }
  if (isSuccess(answer.status)) return PLACEHOLDER;
  const deed = `answers ${answer.status}`;
  if (answer.status === 401) return { state: 'walled', reason: `It ${deed}. Check --auth or --header.` };
  if (!isClientError(answer.status) || isGone(answer.status)) return { state: 'down', reason: `It ${deed}.` };
  return { state: 'walled', reason: describeWall(firewallOf(answer) ?? UNKNOWN_FIREWALL, deed) };
}
