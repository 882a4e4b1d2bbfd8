// render: loads a batch's stored pages in Chromium, stores each DOM, and extracts it as fetch did the raw HTML.
import pMap from 'p-map';
import { extractPage } from '../../shared/formats/html/extract.ts';
import { warcResource } from '../../shared/formats/warc.ts';
import { CRAWLERS, userAgentOf } from '../../shared/googlebot/crawlers.ts';
import { type HostMap, resolveUrl } from '../../shared/googlebot/url.ts';
import type { Entry, LegResult, RenderTask } from '../../shared/model/batch.ts';
import { agentOnDevice, LEG_MS, skipped } from '../../shared/model/policy.ts';
import { MAX_BATCH_BYTES, sizeOfRender } from '../../shared/model/record-size.ts';
import type { Render, UrlRecord } from '../../shared/model/records.ts';
import type { LegMessage } from '../../shared/pipeline/messages.ts';
import { type Leg, type LegContext, runLeg } from '../../shared/pipeline/worker/leg.ts';
import { readLeg } from '../../shared/store/leg-store.ts';
import { readingAhead } from '../../shared/store/read-ahead.ts';
import { documentOf, type FetchedPage } from './document.ts';
import type { Renderer } from './renderer.ts';
import { type ResourceRecords, resourceLoader } from './resources.ts';

export interface RenderContext extends LegContext {
  readonly renderer: Renderer;
  /** Hears of each page that has been rendered, long before its batch is back. */
  readonly onRendered?: () => void;
}

export function renderBatch(message: LegMessage, context: RenderContext): Promise<void> {
  return runLeg(message, context, async (opened) => {
    // The batch's pages lie one after another in its WARC file.
    const leg = { ...opened, blobs: readingAhead(opened.blobs, 'warc/') };
    const fetched = message.leg === 1 ? leg.before : await readLeg(leg.blobs, message.batch, 0);
    const records = fetched?.records ?? [];
    const tasks = leg.before?.pending ?? [];
    const resources: ResourceRecords = new Map();
    const lastStartAt = Math.min(leg.now() + LEG_MS, leg.order.endsAt);

    const isEnding = (): boolean =>
      context.signal?.aborted || leg.client.interrupted?.aborted || leg.now() >= leg.order.endsAt;
    const renders: LegResult['renders'][number][] = [];
    const pending: RenderTask[] = [];
    let renderedBytes = leg.before?.renderedBytes ?? 0;
    const isFull = (): boolean => renderedBytes > MAX_BATCH_BYTES;
    const work = async (task: RenderTask): Promise<void> => {
      if (leg.now() > lastStartAt || leg.signal.aborted || isFull()) return void pending.push(task);
      const render = await renderPage(leg, context.renderer, pageOf(leg, records[task.record], task), resources);
      if (leg.signal.aborted && isEnding()) return void pending.push(task);
      renders.push({ ...task, render });
      renderedBytes += sizeOfRender(render);
      if (!task.counterpart) context.onRendered?.();
    };
    // One more than there are tabs, so that none idles while a DOM is extracted and stored.
    await pMap(tasks, work, { concurrency: context.renderer.tabs + 1 });

    const done = { records: [...resources.values()], renders, renderedBytes };
    if (!isEnding() && !isFull()) return { ...done, pending, returned: [] };
    // The crawl is ending, the host is in trouble, or the batch is full.
    // Half a page's facts would mislead, so the rest are queued again.
    const unrendered = new Set(pending.map((task) => records[task.record]?.url));
    const returned: Entry[] = leg.order.entries.filter(({ url }) => unrendered.has(url));
    const isOver = context.signal?.aborted || leg.now() >= leg.order.endsAt;
    const notes = isOver ? records.filter(({ url }) => unrendered.has(url)).map(noteOn) : [];
    return { records: [...done.records, ...notes], renders, pending: [], returned };
  });
}

/** Speaks for a page in the report until a resume has rendered it. */
function noteOn(page: UrlRecord): UrlRecord {
  const { url, role, agent } = page;
  const note = { url, role, agent, ...skipped('awaits-render') };
  if (page.outcome !== 'fetched') return note;
  const { status, mimeType, bytes, raw } = page;
  const [title, description] = [raw?.title ?? null, raw?.description ?? null];
  return { ...note, response: { status, mimeType, bytes, title, description } };
}

function pageOf({ plan }: Leg, record: UrlRecord | undefined, { counterpart }: RenderTask): FetchedPage {
  const other = record?.counterpart;
  const page = counterpart ? other && { ...other, agent: agentOnDevice(other.device, plan.config) } : record;
  if (page?.outcome !== 'fetched') throw new Error('A render was asked of a page that was not fetched');
  return page;
}

async function renderPage(
  leg: Leg,
  renderer: Renderer,
  fetched: FetchedPage,
  records: ResourceRecords,
): Promise<Render> {
  const { url, agent } = fetched;
  const { config, hostMap, mode } = leg.plan;
  const loader = resourceLoader(leg, agent, records);
  const at = leg.now();
  const page = await renderer.render({
    url,
    document: await documentOf(leg, fetched),
    device: CRAWLERS[agent].device,
    userAgent: userAgentOf(agent, config.asGoogle),
    timeoutMs: config.timeout * 1000,
    screenshot: mode === 'inspect',
    load: loader.load,
  });
  const ms = leg.now() - at;
  const resources = await loader.finish();

  const { facts, problem } = readDom(page.html, url, hostMap);
  const store = async (
    type: 'conversion' | 'resource',
    contentType: string,
    body: Uint8Array | null,
  ): Promise<Render['dom']> => body && leg.warc.append(await warcResource({ url, at, type, contentType, body }));
  return {
    facts,
    incomplete: problem ?? (facts && loader.shortfall()) ?? page.incomplete,
    redirectTo: page.redirectTo && resolveUrl(page.redirectTo, url, hostMap),
    resources,
    prefetches: new Set(page.prefetches).size || undefined,
    console: page.console,
    consoleOmitted: page.consoleOmitted || undefined,
    dom: await store('conversion', 'text/html; charset=utf-8', page.html === null ? null : Buffer.from(page.html)),
    screenshot: await store('resource', 'image/png', page.screenshot),
    ms,
  };
}

/** A DOM that cannot be read costs only its own render: the raw HTML stands. */
function readDom(html: string | null, url: string, hostMap?: HostMap): Pick<Render, 'facts'> & { problem?: string } {
  try {
    return { facts: html === null ? null : extractPage(html, url, { hostMap, blocks: true, scripting: true }) };
  } catch (error) {
    return { facts: null, problem: `botsight could not read the rendered page (${error})` };
  }
}
