// On a sampled recrawl, the earlier render stands if the page and all that it loaded are byte for byte the same.
import { isDeepStrictEqual } from 'node:util';
import { type HeaderList, headerValue, headerValues } from '../../shared/formats/headers.ts';
import type { RenderTask } from '../../shared/model/batch.ts';
import type { Plan } from '../../shared/model/plan.ts';
import type { Fetched, Render, RenderResource } from '../../shared/model/records.ts';
import type { StageContext } from '../../shared/pipeline/ports.ts';
import type { Leg } from '../../shared/pipeline/worker/leg.ts';
import { previousRecords } from '../../shared/pipeline/worker/previous-records.ts';
import type { Blobs } from '../../shared/store/blobs.ts';
import { readBody, readHtml } from '../../shared/store/stored-bodies.ts';
import { readPlan } from '../../shared/store/stored-crawl.ts';
import type { FetchedPage } from './document.ts';
import { type ResourceRecords, resourceLoader } from './resources.ts';

/** What a render gave, before its DOM is read and stored. */
export interface Rendered extends Omit<Render, 'facts' | 'dom' | 'screenshot'> {
  readonly html: string | null;
  readonly screenshot: Uint8Array | null;
}

/** A counterpart's URL may not be its entry's. */
type EarlierRenders = (page: FetchedPage, task: RenderTask, entryUrl?: string) => Promise<Rendered | undefined>;

const NONE: EarlierRenders = async () => undefined;

/** Of a page's headers, those that steer its scripts. */
const STEERING = ['content-type', 'content-security-policy'];
const HIDDEN_FROM_SCRIPTS = /;\s*httponly\s*(;|$)/i;

export async function earlierRenders(leg: Leg, context: StageContext, used: ResourceRecords): Promise<EarlierRenders> {
  const { previous, config } = leg.plan;
  if (!previous || config.render !== 'sample') return NONE;
  const blobs = context.blobs(previous);
  // It may have been deleted since.
  const plan = await readPlan(blobs, previous).catch(() => undefined);
  if (!plan || !isDeepStrictEqual(visitorOf(plan), visitorOf(leg.plan))) return NONE;
  const recordOf = previousRecords(blobs);

  return async (page, { counterpart }, entryUrl) => {
    const entry = leg.order.entries.find(({ url }) => url === entryUrl);
    const record = entry && (await recordOf(entry));
    const earlier = counterpart ? record?.counterpart : record;
    if (earlier?.outcome !== 'fetched' || !earlier.render || earlier.url !== page.url) return;
    const { facts: _, dom: __, ...render } = earlier.render;
    if (render.incomplete || !render.resources.every(isRepeatable) || !hasSameCookies(earlier, page)) return;
    if (!isDeepStrictEqual(await documentIn(blobs, earlier), await documentIn(leg.blobs, page))) return;
    if (!isDeepStrictEqual(await loadAgain(leg, page, render.resources, used), render.resources)) return;
    const html = await readHtml(blobs, earlier, 'rendered');
    return html === undefined ? undefined : { ...render, html, screenshot: null, reused: true };
  };
}

/** A crawl that began in an older format was rendered by an older botsight. */
const visitorOf = ({ config, firstFormat }: Plan): unknown => [
  config.agent,
  config.asGoogle,
  config.mapHost,
  firstFormat,
];

/** A crawl with credentials stores no cookie, so there they may have changed. */
function hasSameCookies(earlier: Fetched, page: Fetched): boolean {
  const [before, now] = [earlier, page].map(({ cookies, headers }) =>
    (cookies ?? (headerValue(headers, 'set-cookie') === null ? [] : undefined))
      ?.filter((cookie) => !HIDDEN_FROM_SCRIPTS.test(cookie))
      .map((cookie) => cookie.split(';', 1)[0]),
  );
  return now !== undefined && isDeepStrictEqual(before, now);
}

/** A `code` says that it was refused unsent. */
const isRepeatable = ({ digest, code }: RenderResource): boolean => digest !== undefined || code !== undefined;

async function documentIn(blobs: Blobs, { body }: Fetched): Promise<unknown> {
  const stored = await readBody(blobs, body);
  const steering = (headers: HeaderList): string[][] => STEERING.map((name) => headerValues(headers, name));
  return stored && [stored.status, steering(stored.headers), Buffer.from(stored.body)];
}

/** By the same way as a render, so robots.txt and the cache apply, and the crawl records them. */
async function loadAgain(
  leg: Leg,
  { url: referer, agent }: FetchedPage,
  resources: readonly RenderResource[],
  used: ResourceRecords,
): Promise<RenderResource[]> {
  const loader = resourceLoader(leg, agent, used);
  const control = { signal: leg.signal, waitingTurn: <T>(turn: Promise<T>) => turn };
  const headers = { accept: '*/*', referer };
  await Promise.all(resources.map(({ url, type }) => loader.load({ url, type, method: 'GET', headers }, control)));
  return loader.finish();
}
