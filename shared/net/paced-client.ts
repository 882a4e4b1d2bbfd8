// Sends one leg's requests: paced, identified, counted, and with credentials only where they belong.

import { isStrained } from '../googlebot/crawl-rate.ts';
import { type Agent, userAgentOf } from '../googlebot/crawlers.ts';
import { bodyCapBytes, ROBOTS_CAP_BYTES, SITEMAP_CAP_BYTES } from '../googlebot/limits.ts';
import { retryAfterMs } from '../googlebot/status.ts';
import { hostOf, originOf } from '../googlebot/url.ts';
import type { HostReport, Order } from '../model/batch.ts';
import type { Plan } from '../model/plan.ts';
import { ACCEPT_PAGE, isWorthRetrying, MAX_ATTEMPTS } from '../model/policy.ts';
import type { Failed, RequestRecord, Role } from '../model/records.ts';
import { isInScope } from '../model/scope.ts';
import type { HttpRequest, HttpResponse } from './client.ts';
import { withCredentials } from './credential-headers.ts';
import { failed } from './failures.ts';
import { challengerOf, describeWall } from './firewalls.ts';
import type { Observation } from './host-monitor.ts';
import type { Session } from './network.ts';
import { OwnHost } from './own-host.ts';
import { Pacer, pause } from './pacer.ts';
import { type Answer, resultOf } from './response-cache.ts';
import { inEitherSpelling } from './spelling.ts';

export interface SiteRequest extends Partial<Pick<HttpRequest, 'method' | 'headers' | 'body' | 'reserve'>> {
  readonly url: string;
  readonly role: Role;
  readonly agent: Agent;
  readonly purpose?: RequestRecord['purpose'];
  /** From 1. The sender tries again what is worth retrying, up to `MAX_ATTEMPTS`. */
  readonly attempt?: number;
  /** A hop that may have the credentials although its origin is not yet known to the crawl. */
  readonly trusted?: boolean;
  /** What a 304 would stand for. */
  readonly storedBody?: Uint8Array;
  /** Calls the request off, also while it is under way. */
  readonly signal: AbortSignal;
  /** Calls it off only while it waits for its turn. */
  readonly waitSignal?: AbortSignal;
  onSent?(): void;
}

/** How far past the cap a page is read, to tell what the cut loses. */
const TAIL_BYTES = 8 * 1024 * 1024;
const MAX_PAUSE_MS = 600_000;
/** The longest pause that is waited out for a retry within a leg, and for any request to a host outside the scope. */
const RETRY_PATIENCE_MS = 60_000;
const OUTSIDE_PATIENCE_MS = 10_000;
const BACKOFF_MS = 500;

/** Of a request that its sender has tired of. The sender gets null, but the silence may be the host's. */
const UNANSWERED = failed('timeout', 'No answer in time');

/** An outside link is requested only for its status. */
const FIXED_CAPS: Partial<Record<Role, number>> = {
  robots: ROBOTS_CAP_BYTES,
  sitemap: SITEMAP_CAP_BYTES,
  external: 16_384,
};

export class PacedClient {
  readonly requests: RequestRecord[] = [];
  readonly #session: Session;
  readonly #plan: Plan;
  readonly #order: Order;
  readonly #now: () => number;
  readonly #startedAt: number;
  readonly #ended: AbortSignal;
  readonly #own: OwnHost | undefined;

  /** `notBefore` carries the previous leg's spacing, or the share's. `signal` ends the leg. */
  constructor(
    session: Session,
    { plan, order, notBefore, signal }: { plan: Plan; order: Order; notBefore: number; signal: AbortSignal },
    now: () => number,
  ) {
    this.#session = session;
    this.#plan = plan;
    this.#order = order;
    this.#now = now;
    this.#startedAt = now();
    this.#ended = signal;
    const { share } = order;
    const asPage = {
      role: 'page',
      agent: plan.config.agent,
      headers: ACCEPT_PAGE,
      purpose: 'refresh',
      signal,
    } as const;
    const probe = (url: string): Promise<Answer | null> => this.#attempt({ ...asPage, url }, 'probe');
    this.#own = share ? new OwnHost(share, new Pacer(share, now, notBefore), probe) : undefined;
  }

  /** How the batch's own host has coped so far. */
  get report(): HostReport {
    const report = this.#own?.report ?? { requests: 0, refusals: 0, errors: 0, latencyMs: null, notBefore: 0 };
    return { ...report, elapsedMs: this.#now() - this.#startedAt };
  }

  get isStrained(): boolean {
    return this.#own !== undefined && isStrained(this.#own.health, this.#order.share?.baselineMs ?? null);
  }

  /** Aborted when the batch's own host is in trouble. Answers that the trouble may have caused are given as null. */
  get interrupted(): AbortSignal | undefined {
    return this.#own?.monitor.interrupted;
  }

  /** Whether what this URL was answered with may be a page that its host gives for every URL. */
  mayBePlaceholder(url: string): boolean {
    return this.#own?.monitor.placeholders.isSuspect(url) ?? false;
  }

  isTrusted({ url, trusted }: SiteRequest): boolean {
    return trusted ?? this.#order.trusted.includes(originOf(url));
  }

  /** Asks whether the batch's own host is well. The report has the answer. */
  async probe(): Promise<void> {
    await this.#own?.monitor.probe();
  }

  /** Waits for a probe that is under way, so that it is counted. */
  async finish(): Promise<void> {
    await this.#own?.monitor.probing;
  }

  /** See `OwnHost.release`. */
  releaseShare(slowMs: number): number {
    return this.#own?.release(slowMs) ?? 0;
  }

  /** One attempt. Gives null if it was called off. */
  async send(request: SiteRequest): Promise<Answer | null> {
    const { attempt = 1 } = request;
    const answer = await this.#attempt(request, attempt > 1 ? 'retry' : 'first');
    const isLast = !answer || !willBeRetried(answer, attempt);
    return this.#unlessHostsFault(request, answer, isLast);
  }

  /** For what cannot go back to the frontier to be retried later, such as a script that a render is waiting for. */
  async sendWithRetries(request: SiteRequest): Promise<Answer | null> {
    let answer = await this.#attempt(request, 'first');
    for (let attempt = 1; answer && isGet(request) && willBeRetried(answer, attempt); attempt++) {
      const waitMs = Math.max(BACKOFF_MS * attempt, pauseAskedBy(answer, this.#now()) ?? 0);
      if (waitMs > RETRY_PATIENCE_MS || this.#session.pacerOf(hostOf(request.url)).isHeldFor(RETRY_PATIENCE_MS)) break;
      await pause(waitMs, request.signal);
      const next = await this.#attempt(request, 'retry');
      if (!next) break;
      answer = next;
    }
    return this.#unlessHostsFault(request, answer, true);
  }

  #attempt(request: SiteRequest, kind: Observation['kind']): Promise<Answer | null> {
    if (!isGet(request)) return this.#attemptAsSpelt(request, kind);
    return inEitherSpelling(request.url, (url) => this.#attemptAsSpelt({ ...request, url }, kind));
  }

  /** `isLast` says that the answer will stand, which is worth a probe. */
  async #unlessHostsFault(request: SiteRequest, answer: Answer | null, isLast: boolean): Promise<Answer | null> {
    const own = this.#ownHostOf(request);
    if (own && answer && isGet(request) && !own.pacer.isClosed) {
      const pauseIgnored = pauseAskedBy(answer, this.#now()) !== null && !own.pacer.isHeldFor(0);
      if (await own.monitor.isToBlame(answer, request.role, isLast || pauseIgnored)) return null;
    }
    return answer === UNANSWERED ? null : answer;
  }

  #ownHostOf({ url }: SiteRequest): OwnHost | undefined {
    return hostOf(url) === this.#order.share?.host ? this.#own : undefined;
  }

  async #attemptAsSpelt(request: SiteRequest, kind: Observation['kind']): Promise<Answer | null> {
    const { url, role, agent, storedBody } = request;
    const host = hostOf(url);
    const own = this.#ownHostOf(request);
    const ceiling = this.#session.pacerOf(host);
    const waiting = request.waitSignal ?? request.signal;
    const inScope = isInScope(this.#order, url);
    const patienceMs = kind === 'probe' ? RETRY_PATIENCE_MS : inScope ? Infinity : OUTSIDE_PATIENCE_MS;
    const nextTurn = async (): Promise<boolean> =>
      (!own || (await own.pacer.takeTurn(request.signal, patienceMs))) && ceiling.takeTurn(request.signal, patienceMs);
    const exchange = async (): Promise<Answer | null> => {
      const sequence = own?.monitor.nextSequence() ?? 0;
      const answer = await this.#exchange(request, inScope, nextTurn);
      if (!answer) return null;
      const pauseMs = pauseAskedBy(answer, this.#now());
      const retryAt = pauseMs === null ? null : this.#now() + pauseMs;
      const canBeProbe = agent === this.#plan.config.agent;
      const pausesHost = own?.note({ url, role, answer, sequence, kind, canBeProbe, storedBody }, retryAt) ?? true;
      if (retryAt !== null && pausesHost) ceiling.holdUntil(retryAt);
      return answer;
    };
    const underCeiling = (): Promise<Answer | null> => ceiling.run(exchange, waiting, patienceMs);
    const answer = await (own ? own.pacer.run(underCeiling, waiting, patienceMs) : underCeiling());
    if (kind !== 'probe') own?.monitor.probeIfIdle();
    return !answer && !inScope && ceiling.isHeldFor(patienceMs)
      ? failed('paused', `${host} has asked for a long pause`)
      : answer;
  }

  async #exchange(request: SiteRequest, inScope: boolean, nextTurn: () => Promise<boolean>): Promise<Answer | null> {
    const { url, role, agent, method, body, signal, reserve } = request;
    const { config } = this.#plan;
    const headers = { ...request.headers, 'user-agent': userAgentOf(agent, config.asGoogle) };
    const timeoutMs = config.timeout * 1000;
    let [at, hasTurn] = [this.#now(), true];
    request.onSent?.();
    const response = await this.#session.client.request({
      url,
      method,
      body,
      signal,
      headers: withCredentials(headers, this.#session.credentials, this.isTrusted(request)),
      capBytes: (mimeType, headerBytes) => FIXED_CAPS[role] ?? bodyCapBytes(agent, mimeType, headerBytes),
      tailBytes: role === 'page' ? TAIL_BYTES : 0,
      timeoutMs,
      reserve:
        reserve &&
        (async (maxBytes) => {
          const askedAt = this.#now();
          await reserve(maxBytes);
          // The wait is no part of the site's response time.
          at += this.#now() - askedAt;
        }),
      mayRepeat: async (attempt) => {
        this.#record(request, attempt, at);
        hasTurn = await nextTurn();
        at = this.#now();
        return hasTurn;
      },
    });
    if (!hasTurn) return null;
    if (response.outcome === 'failed' && response.code === 'private-address') return response;

    const ms = this.#now() - at;
    this.#record(request, response, at);
    if (response.outcome === 'failed') {
      if (!signal.aborted) return response;
      return ms >= timeoutMs / 2 && !this.#ended.aborted ? UNANSWERED : null;
    }

    // What a firewall says in place of a page is no fact about that page.
    const challenger = inScope ? challengerOf(response) : undefined;
    if (challenger) return failed('challenged', describeWall(challenger, 'answers with a challenge'));
    return { ...response, fetchedAt: at, ms };
  }

  #record({ url, role, agent, purpose = 'discovery' }: SiteRequest, response: HttpResponse | Failed, at: number): void {
    const outcome =
      response.outcome === 'fetched'
        ? { status: response.status, mimeType: response.mimeType, bytes: response.wireBytes }
        : { status: response.code, mimeType: null, bytes: 0 };
    const record = { url, role, agent, purpose, at, ms: this.#now() - at, ...outcome };
    this.requests.push(record);
    this.#session.onRequest?.(record);
  }
}

const isGet = ({ method = 'GET' }: SiteRequest): boolean => method === 'GET';

const willBeRetried = (answer: Answer, attempt: number): boolean =>
  attempt < MAX_ATTEMPTS && isWorthRetrying(resultOf(answer));

function pauseAskedBy(answer: Answer, now: number): number | null {
  const asked =
    answer.outcome === 'fetched' && isWorthRetrying(answer.status) ? retryAfterMs(answer.headers, now) : null;
  return asked === null ? null : Math.min(asked, MAX_PAUSE_MS);
}
