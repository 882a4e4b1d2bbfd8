// One request and its response, within the byte cap and the deadline.
import { performance } from 'node:perf_hooks';
import type { Dispatcher } from 'undici';
import { type HeaderList, headerValue } from '../formats/headers.ts';
import { isSuccess } from '../googlebot/status.ts';
import { hostOf, originOf, pathOf } from '../googlebot/url.ts';
import type { Failed } from '../model/records.ts';
import { ACCEPT_ENCODING, type Body, type BodySink, cappedBody } from './body.ts';
import type { Route } from './connector.ts';
import { type Breakage, breakageOf, failed, failureOf, notConnected, wasTurnedAway } from './failures.ts';
import { listedValues } from './lenient-head.ts';
import { PROXY_AUTHENTICATION_REQUIRED, proxyHeaders, proxyRefusal } from './proxy.ts';

export interface HttpRequest {
  /** As `resolveUrl` returns it. */
  readonly url: string;
  readonly method?: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body?: Uint8Array;
  /** How many decompressed bytes to keep. */
  readonly capBytes: (mimeType: string | null, headerBytes: number) => number;
  /** How much to read past the cap of an HTML page, to tell what the cut loses. */
  readonly tailBytes?: number;
  /** For the whole exchange, so that a dripping response ends too. */
  readonly timeoutMs: number;
  readonly signal?: AbortSignal;
  /** Asked for room once the body is larger than a page. The download and its timeout stand still meanwhile. */
  reserve?(maxBytes: number): Promise<void>;
  /** Hears of an attempt that must be repeated in another way, and may delay that. False rules it out. */
  mayRepeat?(attempt: HttpResponse | Failed): Promise<boolean>;
}

export interface HttpResponse {
  readonly outcome: 'fetched';
  readonly status: number;
  readonly headers: HeaderList;
  readonly mimeType: string | null;
  readonly body: Uint8Array;
  readonly capBytes: number;
  readonly truncated: boolean;
  readonly tail?: { readonly bytes: Uint8Array; readonly complete: boolean };
  readonly warning?: string;
  readonly wireBytes: number;
  /** Only the time in which this thread had nothing else to do, so that its own work never makes a host look slow. */
  readonly firstByteMs: number;
}

/** A request on its way, which may take more than one exchange. */
export interface Sending {
  readonly request: HttpRequest;
  readonly route: Route;
  /** On the clock of `performance.now`. */
  deadline: number;
}

export interface Exchange {
  readonly result: HttpResponse | Failed;
  readonly breakage?: Breakage;
}

/** undici itself sends a request only once more, and the next connection can be used up by the requests ahead of it. */
const MAX_RESENDS_AFTER_GOAWAY = 30;
/** A stream of events never ends, so what it sends in this time counts as its body. */
const STREAM_MS = 1000;
/** Chromium refuses a response with two that differ, since one may have been injected. */
const SINGLE_HEADERS = ['location', 'content-disposition'];

type Head = Pick<HttpResponse, 'status' | 'headers' | 'mimeType' | 'capBytes' | 'firstByteMs'>;

export function exchange(agent: Dispatcher, sending: Sending): Promise<Exchange> {
  const { request, route } = sending;
  const { promise, resolve } = Promise.withResolvers<Exchange>();
  const idleAtStart = performance.nodeTiming.idleTime;
  let controller: Dispatcher.DispatchController | undefined;
  let reading: { head: Head; sink: BodySink } | undefined;
  let wireBytes = 0;
  let downloading = true;
  let settled = false;
  let resends = 0;
  let streamTimer: NodeJS.Timeout | undefined;

  function settle(result: HttpResponse | Failed, breakage?: Breakage): void {
    if (settled) return;
    settled = true;
    clearTimeout(timer);
    clearTimeout(streamTimer);
    request.signal?.removeEventListener('abort', cancel);
    if (downloading) controller?.abort(new Error('The rest of the response is not needed'));
    resolve({ result, breakage });
  }

  function fail(failure: Failed, breakage?: Breakage): void {
    if (settled) return;
    const bytes = reading?.sink.close() ?? Buffer.alloc(0);
    const overflowed = bytes.length > (reading?.head.capBytes ?? 0);
    // A redirect or an error says all that matters in its head, and the tail past the cap is only for diagnosis.
    if (reading && (overflowed || !isSuccess(reading.head.status)))
      settle(responseOf(reading.head, { bytes, overflowed }, wireBytes));
    else settle(failure, breakage);
  }

  const { timeoutMs } = request;
  const startTimer = (): NodeJS.Timeout =>
    setTimeout(
      () =>
        fail(controller ? failed('timeout', `No complete response in ${timeoutMs / 1000} s`) : notConnected(timeoutMs)),
      // Node keeps a list of timers for each length of time.
      Math.max(Math.ceil(sending.deadline - performance.now()), 1),
    );
  let timer = startTimer();

  async function waitForRoom(maxBytes: number): Promise<void> {
    const leftMs = sending.deadline - performance.now();
    clearTimeout(timer);
    if (downloading) controller?.pause();
    await request.reserve?.(maxBytes);
    if (settled) return;
    sending.deadline = performance.now() + leftMs;
    timer = startTimer();
    if (downloading) controller?.resume();
  }

  const cancel = (): void => fail(failed('timeout', 'No answer by the time that it was no longer needed'));
  request.signal?.addEventListener('abort', cancel);

  const { url, method = 'GET', body } = request;
  const proxy = route.forwarded ? route.proxy : undefined;
  const headers = {
    accept: '*/*',
    ...request.headers,
    'accept-encoding': ACCEPT_ENCODING,
    ...(proxy && proxyHeaders(proxy)),
  };
  const send = (): boolean =>
    agent.dispatch({ origin: originOf(url), path: proxy ? url : pathOf(url), method, headers, body }, handler);
  const handler: Dispatcher.DispatchHandler = {
    onRequestStart(started) {
      controller = started;
      if (settled) started.abort(new Error('The response is no longer needed'));
    },
    onResponseStart(_, status, received) {
      if (status < 200) return;
      if (proxy && status === PROXY_AUTHENTICATION_REQUIRED) return fail(proxyRefusal(proxy, status, hostOf(url)));
      const twice = SINGLE_HEADERS.find((name) => Array.isArray(received[name]) && new Set(received[name]).size > 1);
      if (twice) return fail(failed('bad-response', `Invalid response: its ${twice} headers disagree`));
      // undici would pass the chunks' sizes on as part of the body.
      if (/chunked(?!(,chunked)*$)/i.test(String(received['transfer-encoding'])))
        return fail(failed('bad-response', 'Invalid response: its Transfer-Encoding is malformed'), 'malformed');
      const head = headOf(status, received, request, performance.nodeTiming.idleTime - idleAtStart);
      const limit = head.capBytes + (head.mimeType?.includes('html') ? (request.tailBytes ?? 0) : 0);
      const sink = cappedBody(
        listedValues(head.headers, 'content-encoding'),
        limit,
        (read) => ('outcome' in read ? fail(read) : settle(responseOf(head, read, wireBytes))),
        request.reserve && (() => waitForRoom(limit)),
      );
      reading = { head, sink };
      if (head.mimeType === 'text/event-stream')
        streamTimer = setTimeout(
          () => settle(responseOf(head, { bytes: sink.close(), overflowed: false }, wireBytes)),
          STREAM_MS,
        );
    },
    onResponseData(_, chunk) {
      wireBytes += chunk.length;
      if (!settled && chunk.length > 0) reading?.sink.write(chunk);
    },
    onResponseEnd() {
      downloading = false;
      if (!settled) reading?.sink.end();
    },
    onResponseError(_, error) {
      if (!settled && !reading && wasTurnedAway(error) && resends++ < MAX_RESENDS_AFTER_GOAWAY) {
        setImmediate(send);
      } else {
        downloading = false;
        fail(failureOf(error), breakageOf(error, reading !== undefined));
      }
    },
  };
  send();
  return promise;
}

function headOf(
  status: number,
  received: NodeJS.Dict<string | string[]>,
  request: HttpRequest,
  firstByteMs: number,
): Head {
  const headers: [string, string][] = [];
  for (const name of Object.keys(received)) {
    const values = received[name] ?? [];
    if (typeof values === 'string') headers.push([name, values]);
    else for (const value of values) headers.push([name, value]);
  }
  const headerBytes = headers.reduce((sum, header) => sum + header[0].length + header[1].length + ': \r\n'.length, 0);
  const mimeType = headerValue(headers, 'content-type')?.split(/[;,]/, 1)[0]?.trim().toLowerCase() || null;
  return { status, headers, mimeType, capBytes: request.capBytes(mimeType, headerBytes), firstByteMs };
}

function responseOf(head: Head, { bytes, overflowed, warning }: Body, wireBytes: number): HttpResponse {
  const tail =
    bytes.length > head.capBytes ? { bytes: bytes.subarray(head.capBytes), complete: !overflowed } : undefined;
  const truncated = overflowed || tail !== undefined;
  return { outcome: 'fetched', ...head, body: bytes.subarray(0, head.capBytes), truncated, tail, warning, wireBytes };
}
