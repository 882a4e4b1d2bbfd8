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
import { earlierRenders, type Rendered } from './reuse.ts';
import { Sample } from './sample.ts';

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
    const earlierRender = await earlierRenders(leg, context, resources);
    const sample = leg.plan.config.render === 'sample' ? new Sample(leg, records) : undefined;
    const lastStartAt = Math.min(leg.now() + LEG_MS, leg.order.endsAt);

    const isEnding = (): boolean =>
      context.signal?.aborted || leg.client.interrupted?.aborted || leg.now() >= leg.order.endsAt;
    const renders: LegResult['renders'][number][] = [];
    const pending: RenderTask[] = [];
    let renderedBytes = leg.before?.renderedBytes ?? 0;
    const isFull = (): boolean => renderedBytes > MAX_BATCH_BYTES;
    const work = async (task: RenderTask): Promise<void> => {
      if (leg.now() > lastStartAt || leg.signal.aborted || isFull()) return void pending.push(task);
      const page = pageOf(leg, records[task.record], task);
      const rendered =
        (await earlierRender(page, task, records[task.record]?.url)) ??
        (await renderPage(leg, context.renderer, page, resources));
      const render = await storeRender(leg, page.url, rendered);
      if ((leg.signal.aborted && isEnding()) || isFull()) return void pending.push(task);
      renders.push({ ...task, render });
      renderedBytes += sizeOfRender(render);
      await sample?.observe(task, { ...page, render }, rendered.html);
      if (!task.counterpart) context.onRendered?.();
    };
    // One more than there are tabs, so that none idles while a DOM is extracted and stored.
    await pMap(tasks, work, { concurrency: context.renderer.tabs + 1 });

    const isLast = isEnding() || isFull();
    const done = {
      records: [...resources.values()],
      renders,
      renderedBytes,
      pending,
      ...sample?.settle(pending, isLast),
    };
    if (!isLast) return { ...done, returned: [] };
    // The crawl is ending, the host is in trouble, or the batch is full.
    // Half a page's facts would mislead, so the rest are queued again.
    const unrendered = new Set(done.pending.map((task) => records[task.record]?.url));
    const returned: Entry[] = leg.order.entries.filter(({ url }) => unrendered.has(url));
    const isOver = context.signal?.aborted || leg.now() >= leg.order.endsAt;
    const notes = isOver ? records.filter(({ url }) => unrendered.has(url)).map(noteOn) : [];
    return { ...done, records: [...done.records, ...notes], pending: [], returned };
  });
}

/** Speaks for a page in the report until a resume has rendered it. */
function noteOn(page: UrlRecord): UrlRecord {
  const { url, role, agent, supersedes } = page;
  const note = { url, role, agent, supersedes, ...skipped('awaits-render') };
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
): Promise<Rendered> {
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
  return {
    html: page.html,
    screenshot: page.screenshot,
    incomplete: (page.html === null ? null : loader.shortfall()) ?? page.incomplete,
    redirectTo: page.redirectTo && resolveUrl(page.redirectTo, url, hostMap),
    resources,
    prefetches: new Set(page.prefetches).size || undefined,
    console: page.console,
    consoleOmitted: page.consoleOmitted || undefined,
    ms,
  };
}

async function storeRender(leg: Leg, url: string, { html, screenshot, ...rest }: Rendered): Promise<Render> {
  const at = leg.now();
  const { facts, problem } = readDom(html, url, leg.plan.hostMap);
  const store = async (
    type: 'conversion' | 'resource',
    contentType: string,
    body: Uint8Array | null,
  ): Promise<Render['dom']> => body && leg.warc.append(await warcResource({ url, at, type, contentType, body }));
  return {
    ...rest,
    facts,
    incomplete: problem ?? rest.incomplete,
    dom: await store('conversion', 'text/html; charset=utf-8', html === null ? null : Buffer.from(html)),
    screenshot: await store('resource', 'image/png', screenshot),
  };
}

/** A DOM that cannot be read costs only its own render: the raw HTML stands. */
function readDom(html: string | null, url: string, hostMap?: HostMap): Pick<Render, 'facts'> & { problem?: string } {
  try {
    if (html === null) return { facts: null };
    // A copy, because strings that are cut from the DOM would keep all of it in memory.
    return { facts: structuredClone(extractPage(html, url, { hostMap, blocks: true, scripting: true })) };
  } catch (error) {
    return { facts: null, problem: `botsight could not read the rendered page (${error})` };
  }
}
