// Requests what a page asks for, and decides how long that is worth waiting for.
import { LRUCache } from 'lru-cache';
import { originOf } from '../../shared/googlebot/url.ts';
import { skipped } from '../../shared/model/policy.ts';
import type { NoResponse } from '../../shared/model/records.ts';
import { failed } from '../../shared/net/failures.ts';
import type { SiteRequest } from '../../shared/net/paced-client.ts';
import { type Answer, type Download, responseKey } from '../../shared/net/response-cache.ts';
import { anyOf, type Leg } from '../../shared/pipeline/worker/leg.ts';
import type { BrowserRequest, LoadControl } from './renderer.ts';

type Sender = Pick<SiteRequest, 'role' | 'agent' | 'onSent'>;

/** Long enough that a broken script is not asked for by every page, and short enough to notice its recovery. */
const KEEP_FAULT_MS = 60_000;
/** How long a request gets that is not expected to end. */
const SHORT_WAIT_MS = 2000;
const SILENT_FOR_MS = 600_000;

const STREAM = skipped('not-rendered', 'A stream or long poll, which a render does not wait for');

/** What the client sets itself, or Googlebot does not send. */
const DROPPED_HEADER =
  /^(accept-(language|encoding)|user-agent|host|connection|content-length|range|if-.*|sec-.*|upgrade.*)$/;

/** The long polls of Socket.IO, SignalR and SockJS. */
const LONG_POLL = /[?&]transport=(polling|longPolling|serverSentEvents)(&|$)|\/\d{3}\/\w+\/xhr(_streaming)?(\?|$)/;

/**
 * What each endpoint has shown of itself. A long poll has a new query each time, so the response cache cannot tell that
 * it has been waited for already. One that has ever answered promptly is an API, and always gets the full timeout.
 */
const endpoints = new LRUCache<string, 'prompt' | 'silent'>({ max: 10_000 });

export const isStream = ({ url, type, headers }: BrowserRequest): boolean =>
  type === 'xhr' && (headers.accept === 'text/event-stream' || LONG_POLL.test(url));

const sentHeaders = ({ headers }: BrowserRequest): BrowserRequest['headers'] =>
  Object.fromEntries(Object.entries(headers).filter(([name]) => !DROPPED_HEADER.test(name)));

/** Whether its URL alone says what it asks for. */
export const isPlainGet = (request: BrowserRequest): boolean =>
  request.method === 'GET' &&
  !isStream(request) &&
  !(request.type === 'xhr' && request.headers.cookie) &&
  variantOf({ ...request, headers: sentHeaders(request) }) === '';

/** Gives null if the render or the leg ended before there was an answer. */
export async function download(
  leg: Leg,
  request: BrowserRequest,
  sender: Sender,
  control: LoadControl,
): Promise<Download | NoResponse | null> {
  const headers = sentHeaders(request);
  const sent = Promise.withResolvers<void>();
  const onSent = (): void => {
    sender.onSent?.();
    sent.resolve();
  };
  const send = (): Promise<Answer | null> =>
    sendOnce(leg, { ...request, headers }, { ...sender, onSent }, control.signal);

  const key = responseKey(sender.agent, request.url, variantOf({ ...request, headers }));
  const sharing = request.type === 'xhr' || request.type === 'other' ? 'when-reused' : 'always';
  const loading =
    request.method === 'GET'
      ? leg.cache.load({ key, blobs: leg.blobs, sharing, keepFaultMs: KEEP_FAULT_MS, request: send })
      : send();
  await control.waitingTurn(Promise.race([sent.promise, loading]));
  const answer = await loading;
  return isStream(request) && answer?.outcome === 'failed' && answer.code === 'timeout' ? STREAM : answer;
}

/** A request that has been sent outlives its render, so that the pages which wait for it learn how it ended. */
async function sendOnce(
  leg: Leg,
  request: BrowserRequest,
  sender: Sender,
  renderEnded: AbortSignal,
): Promise<Answer | null> {
  const { url, method, headers, body } = request;
  const endpoint = `${leg.plan.id} ${method} ${url.split('?', 1)[0]}`;
  const timeoutMs = leg.plan.config.timeout * 1000;
  const isShort = isStream(request) || endpoints.get(endpoint) === 'silent';
  const waitMs = isShort ? Math.min(SHORT_WAIT_MS, timeoutMs) : timeoutMs;

  // One limit for all attempts: a timeout is not retried.
  const limit = new AbortController();
  let timer: NodeJS.Timeout | undefined;
  const onSent = (): void => {
    sender.onSent?.();
    timer ??= setTimeout(() => limit.abort(), waitMs);
  };
  const signal = anyOf(leg.signal, limit.signal);
  const answer = await leg.client
    .sendWithRetries({ ...sender, url, method, headers, body, onSent, signal, waitSignal: anyOf(signal, renderEnded) })
    .finally(() => clearTimeout(timer));

  const timedOut = !answer && limit.signal.aborted && !leg.signal.aborted;
  const ms = answer?.outcome === 'fetched' ? answer.ms : null;
  if (ms !== null && ms < timeoutMs / 3) endpoints.set(endpoint, 'prompt');
  else if ((timedOut || (ms !== null && renderEnded.aborted)) && !endpoints.has(endpoint))
    endpoints.set(endpoint, 'silent', { ttl: SILENT_FOR_MS });
  return timedOut ? failed('timeout', `No complete response in ${waitMs / 1000} s`) : answer;
}

/** One URL can answer in several ways: JSON or HTML by `Accept`, and CORS headers by `Origin`. */
function variantOf({ url, type, headers }: BrowserRequest): string {
  const telling = Object.entries(headers).filter(([name, value]) => {
    if (name === 'origin') return value !== originOf(url);
    return type === 'xhr' && name !== 'referer' && name !== 'cookie' && value !== '*/*';
  });
  return telling.map(([name, value]) => `\n${name}: ${value}`).join('');
}
