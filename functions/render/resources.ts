// Answers a page's requests as Google's renderer would: under robots.txt and the byte cap, and from a cache.

import { createHash } from 'node:crypto';
import { headerValues } from '../../shared/formats/headers.ts';
import type { Agent } from '../../shared/googlebot/crawlers.ts';
import { resolveUrl } from '../../shared/googlebot/url.ts';
import { agentFor, skipped } from '../../shared/model/policy.ts';
import type { NoResponse, RenderResource, Role, Skipped, UrlRecord } from '../../shared/model/records.ts';
import { isInScope } from '../../shared/model/scope.ts';
import { assetFilter } from '../../shared/model/url-filter.ts';
import { failed } from '../../shared/net/failures.ts';
import type { Download } from '../../shared/net/response-cache.ts';
import type { Leg } from '../../shared/pipeline/worker/leg.ts';
import { refusalOf } from '../../shared/pipeline/worker/permission.ts';
import { archive, responseFacts } from '../../shared/pipeline/worker/response-facts.ts';
import { download, isPlainGet, isStream } from './download.ts';
import type { BrowserRequest, BrowserResponse, LoadControl, RenderJob } from './renderer.ts';

/** The resources in scope that a leg's pages used, one record each. */
export type ResourceRecords = Map<string, UrlRecord>;

interface ResourceLoader extends Pick<RenderJob, 'load'> {
  /** Waits for the requests that were still open at the end of the render. */
  finish(): Promise<RenderResource[]>;
  /** Why the page did not get all that it was waiting for, if so. */
  shortfall(): string | null;
}

const MAX_REQUESTS = 500;

/** Documented by Google: rendering fetches no images, media or fonts. A live test's screenshot has them. */
const VISUAL: readonly RenderResource['type'][] = ['image', 'media', 'font'];

export function resourceLoader(leg: Leg, pageAgent: Agent, records: ResourceRecords): ResourceLoader {
  const { config, hostMap, mode } = leg.plan;
  const isWanted = assetFilter(config);
  const used = new Map<string, RenderResource>();
  const loads: Promise<unknown>[] = [];
  const streams = new Set<string>();
  let count = 0;
  let unanswered: string | undefined;

  async function unwanted(url: string, type: RenderResource['type']): Promise<Skipped | null> {
    if (!isWanted(url)) return skipped('excluded');
    if (VISUAL.includes(type) && (mode !== 'inspect' || type === 'media')) return skipped('not-rendered');
    return !isInScope(leg.order, url) && (await isTracker(url))
      ? skipped('not-rendered', 'Analytics or advertising')
      : null;
  }

  async function load(request: BrowserRequest, control: LoadControl): Promise<BrowserResponse | null> {
    const { type, method } = request;
    const url = resolveUrl(request.url, undefined, hostMap);
    if (!url) return null;
    const skip = await unwanted(url, type);
    if (skip && !VISUAL.includes(type) && used.size < MAX_REQUESTS) used.set(url, { url, type, ...skip });
    if (skip) return null;
    if (isStream(request)) {
      // A stream is opened again whenever it ends.
      const endpoint = url.split('?', 1)[0] as string;
      if (streams.has(endpoint)) return null;
      streams.add(endpoint);
    }
    if (++count > MAX_REQUESTS) return null;

    const role: Role = type === 'image' ? 'image' : 'resource';
    const agent = role === 'image' ? agentFor(role, config) : pageAgent;
    let requested = false;
    const answer =
      (await control.waitingTurn(refusalOf(leg, url, agent))) ??
      (await download(leg, { ...request, url }, { role, agent, onSent: () => (requested = true) }, control));

    const use = describeUse(url, type, answer ?? failed('timeout', 'No answer before the render ended'));
    used.set(url, answer?.outcome === 'fetched' && isPlainGet(request) ? { ...use, digest: digestOf(answer) } : use);
    if (answer?.outcome === 'failed' && answer.code === 'timeout') unanswered ??= url;
    const isFile = method === 'GET' && !isStream(request) && isInScope(leg.order, url);
    if (answer && isFile && (requested || !records.has(url))) {
      const facts =
        answer.outcome === 'fetched'
          ? responseFacts(leg, url, answer, requested ? await archive(leg, url, answer) : null)
          : answer;
      records.set(url, { url, role, agent, ...facts });
    }
    return answer?.outcome === 'fetched' ? answer : null;
  }

  return {
    load(request, control) {
      const loading = load(request, control);
      loads.push(loading);
      return loading;
    },
    async finish() {
      await Promise.all(loads);
      return [...used.values()].sort((a, b) => (a.url < b.url ? -1 : 1));
    },
    shortfall() {
      if (leg.signal.aborted) return "The host's pace left too little time for the page's resources";
      if (count > MAX_REQUESTS) return `The page made more than ${MAX_REQUESTS} requests`;
      return unanswered ? `${unanswered} did not answer in time` : null;
    },
  };
}

function describeUse(url: string, type: RenderResource['type'], answer: Download | NoResponse): RenderResource {
  if (answer.outcome !== 'fetched') return { url, type, outcome: answer.outcome, reason: answer.reason };
  return { url, type, outcome: 'fetched', status: answer.status, ...(answer.truncated && { truncated: true }) };
}

/** Most pages use the same few responses. */
const digests = new WeakMap<Download, string>();

/** The headers that decide whether a browser uses a response, and how. */
const DECIDING = [
  'location',
  'content-type',
  'x-content-type-options',
  'access-control-allow-origin',
  'access-control-allow-credentials',
  'cross-origin-resource-policy',
];

function digestOf(answer: Download): string {
  const known = digests.get(answer);
  if (known) return known;
  const headers = JSON.stringify(DECIDING.map((name) => headerValues(answer.headers, name)));
  const digest = createHash('sha1').update(headers).update(answer.body).digest('base64url').slice(0, 12);
  digests.set(answer, digest);
  return digest;
}

/** Tag managers are a category of their own, and do run: they can add content. */
const TRACKER_CATEGORIES = ['ad', 'analytics'];

/** Whether a request would count the crawl as a visit, or as an ad impression. */
async function isTracker(url: string): Promise<boolean> {
  // The list takes a while to load, and many renders never leave their own site.
  const { default: thirdParties } = await import('third-party-web/nostats-subset.js');
  return TRACKER_CATEGORIES.includes(thirdParties.getEntity(url)?.category ?? '');
}
