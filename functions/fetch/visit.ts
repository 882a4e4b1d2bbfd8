// One entry of a batch: its record, or the entry again if it must go back to the frontier.

import { type Agent, CRAWLERS, type Device } from '../../shared/googlebot/crawlers.ts';
import { MAX_REDIRECT_HOPS } from '../../shared/googlebot/limits.ts';
import { hostOf } from '../../shared/googlebot/url.ts';
import type { Entry } from '../../shared/model/batch.ts';
import {
  ACCEPT_PAGE,
  agentFor,
  agentOnDevice,
  isWorthRetrying,
  MAX_ATTEMPTS,
  skipped,
} from '../../shared/model/policy.ts';
import type { Counterpart, Fetched, NoResponse, Role, UrlRecord } from '../../shared/model/records.ts';
import { isSameSite } from '../../shared/model/scope.ts';
import type { SiteRequest } from '../../shared/net/paced-client.ts';
import { followRedirects } from '../../shared/net/redirects.ts';
import { type Answer, responseKey, resultOf } from '../../shared/net/response-cache.ts';
import type { Leg } from '../../shared/pipeline/worker/leg.ts';
import { refusalOf } from '../../shared/pipeline/worker/permission.ts';
import { bodyReservation, type Reservation } from './body-budget.ts';
import { describe } from './describe.ts';
import type { Extractor } from './extraction.ts';
import type { Earlier, PreviousCrawl } from './previous.ts';

export interface BatchFetch {
  readonly leg: Leg;
  readonly halted: AbortSignal;
  readonly previous: PreviousCrawl;
  readonly extract: Extractor;
  /** Called as soon as an answer is in, before it is parsed. */
  answered(): void;
}

const NOT_MODIFIED = 304;

export async function visit(batch: BatchFetch, entry: Entry): Promise<UrlRecord | Entry> {
  if (batch.halted.aborted) return entry;
  const { leg } = batch;
  const { url, role } = entry;
  const agent = agentFor(role, leg.plan.config);
  if (role === 'external') {
    const end = await followToEnd(batch, url, role, agent);
    return end ? { ...end, url, role, agent } : entry;
  }
  // discover asks robots.txt only for hosts in scope, and a sitemap may live elsewhere.
  const refusal = leg.order.share ? null : await refusalOf(leg, url, agent);
  if (refusal) return leg.signal.aborted ? entry : { url, role, agent, ...refusal };

  const earlier = await batch.previous(entry);
  using reservation = bodyReservation();
  const answer = await requestEntry(batch, entry, agent, earlier, reservation);
  if (!answer) return entry;
  batch.answered();

  const attempts = (entry.attempts ?? 0) + 1;
  // A site that hangs should not be waited for three times on a mere guess.
  const hopeless = entry.via === 'guess' && resultOf(answer) === 'timeout';
  if (isWorthRetrying(resultOf(answer)) && attempts < MAX_ATTEMPTS && !hopeless) return { ...entry, attempts };
  // A firewall that challenges botsight may well let Googlebot through, so the URL counts as not checked.
  if (answer.outcome === 'failed' && answer.code === 'challenged')
    return { url, role, agent, ...skipped('host-walled', answer.reason) };
  if (answer.outcome === 'failed') return { url, role, agent, ...answer };

  const isUnchanged = earlier && answer.status === NOT_MODIFIED;
  const unchanged = isUnchanged ? await earlier.updatedBy(answer, reservation) : undefined;
  if (isUnchanged && !unchanged) {
    reservation[Symbol.dispose]();
    return visit({ ...batch, previous: async () => undefined }, entry);
  }
  const described = await describe(leg, url, role, unchanged ?? answer, batch.extract);
  // The counterpart may need the room.
  reservation[Symbol.dispose]();
  if (described.outcome === 'failed') return { url, role, agent, ...described };
  const facts: Fetched = unchanged ? { ...described, notModified: true } : described;
  const comparable =
    leg.plan.config.parity &&
    role === 'page' &&
    (facts.raw !== undefined || facts.status >= 400 || facts.location !== null);
  const counterpart = comparable ? await visitCounterpart(batch, url, agent, facts) : undefined;
  return counterpart === null ? entry : { url, role, agent, ...facts, counterpart };
}

function requestEntry(
  { leg, halted }: BatchFetch,
  entry: Entry,
  agent: Agent,
  earlier: Earlier | undefined,
  { reserve }: Reservation,
): Promise<Answer | null> {
  const { url, role } = entry;
  const request: SiteRequest = {
    url,
    role,
    agent,
    headers: { ...(role === 'page' && ACCEPT_PAGE), ...earlier?.validators },
    storedBody: earlier?.body,
    purpose: entry.previousBatch ? 'refresh' : 'discovery',
    attempt: (entry.attempts ?? 0) + 1,
    signal: leg.signal,
    waitSignal: halted,
    reserve,
  };
  // Only a render can want the same response again.
  const isKept = role === 'resource' || (role === 'page' && leg.cache.keepsPages);
  const reusable = leg.plan.config.render !== 'never' && !earlier && isKept;
  if (!reusable) return leg.client.send(request);
  const sharing = role === 'resource' ? 'always' : 'never';
  return leg.cache.load({
    key: responseKey(agent, url),
    blobs: leg.blobs,
    sharing,
    refresh: entry.refresh,
    request: () => leg.client.send(request),
  });
}

/** On an m-dot site the other device's page has its own URL, which the page names. */
async function visitCounterpart(
  batch: BatchFetch,
  url: string,
  agent: Agent,
  { raw }: Fetched,
): Promise<Counterpart | null> {
  const desktopUrl = raw?.canonicals.find(
    (canonical) => hostOf(canonical.url) !== hostOf(url) && isSameSite(canonical.url, url),
  )?.url;
  const mobileUrl = raw?.mobileAlternate === url ? undefined : raw?.mobileAlternate;
  const isMobile = !mobileUrl && CRAWLERS[agent].device === 'smartphone';
  const device: Device = isMobile ? 'desktop' : 'smartphone';
  const end = await followToEnd(
    batch,
    (isMobile ? desktopUrl : mobileUrl) ?? url,
    'page',
    agentOnDevice(device, batch.leg.plan.config),
  );
  return end && { ...end, device };
}

/** For URLs whose redirects the frontier does not follow. Gives null if the leg ended first. */
async function followToEnd(
  batch: BatchFetch,
  start: string,
  role: Role,
  agent: Agent,
): Promise<({ url: string } & (Fetched | NoResponse)) | null> {
  const { leg } = batch;
  const rules = { maxHops: MAX_REDIRECT_HOPS, hostMap: leg.plan.hostMap };
  using reservation = bodyReservation();
  const { url, result, unfollowed } = await followRedirects(start, rules, (hop) =>
    requestHop(batch, hop, role, agent, reservation),
  );
  if (unfollowed) return { url: unfollowed, ...skipped('redirect-limit') };
  if (!result) return null;
  return { url, ...(result.outcome === 'fetched' ? await describe(leg, url, role, result, batch.extract) : result) };
}

async function requestHop(
  batch: BatchFetch,
  url: string,
  role: Role,
  agent: Agent,
  { reserve }: Reservation,
): Promise<Answer | NoResponse | null> {
  const { leg } = batch;
  const refusal = await refusalOf(leg, url, agent);
  if (refusal) return leg.signal.aborted ? null : refusal;
  const request = (): Promise<Answer | null> =>
    leg.client.sendWithRetries({ url, role, agent, headers: ACCEPT_PAGE, signal: leg.signal, reserve });
  // Many outside links can redirect to one place, such as a login page.
  const answer = await (role === 'external'
    ? leg.cache.load({ key: `external ${url}`, blobs: leg.blobs, sharing: 'never', request })
    : request());
  if (answer) batch.answered();
  return answer;
}
