import type { BrowserContext } from 'puppeteer-core';
import type { RenderedPage, RenderJob } from '../renderer.ts';
import { within } from './deadline.ts';
import type { Chromium } from './launch.ts';
import { loadPage, type TabParts } from './page-load.ts';
import { pageScript, tellPage } from './page-script.ts';
import { Screen } from './screen.ts';

/** A renderer process grows with use, and its clock runs further ahead with each page. */
const MAX_PAGES = 200;
/** It also keeps most of what a page took, so after a DOM of this many characters a new one is cheaper. */
const LARGE_DOM_CHARS = 2_000_000;
const WIPE_MS = 2000;

/** A tab serves pages of one kind, so that it is set up once and never changes process. */
export const tabKind = ({ url, device, userAgent, screenshot, prefetchPaths }: RenderJob): string =>
  JSON.stringify([new URL(url).origin, device, userAgent, screenshot, prefetchPaths]);

/** One page target in a browser context of its own. Reusing it costs a fraction of opening another. */
export class Tab {
  readonly kind: string;
  readonly #context: BrowserContext;
  readonly #parts: TabParts;
  /** Whether pages may skip the frames at the small viewport. Not where Chromium draws frames of its own accord. */
  readonly #mayGrowFirst: boolean;
  /** One for each frame, oldest first. */
  readonly #contextIds = new Set<number>();
  #pages = 0;
  #hasGrown = false;
  #storageKeys: readonly string[] | null = null;

  static async open({ browser, connection, canHideTabs }: Chromium, job: RenderJob, isRetry: boolean): Promise<Tab> {
    const context = await browser.createBrowserContext({ downloadBehavior: { policy: 'deny' } });
    const browserContextId = context.id;
    // A minimised window of one pixel draws only the frames asked of it, and next to nothing in those.
    const hidden = canHideTabs && !job.screenshot;
    const window = hidden && ({ width: 1, height: 1, newWindow: true, windowState: 'minimized' } as const);
    const target = await connection.send('Target.createTarget', { url: 'about:blank', browserContextId, ...window });
    const session = await connection.createSession((await connection.send('Target.getTargetInfo', target)).targetInfo);
    const screen = new Screen(session, job.device, hidden);
    await Promise.all([
      connection.send('Browser.grantPermissions', { permissions: [], browserContextId }),
      session.send('Page.enable'),
      session.send('Runtime.enable'),
      session.send('Log.enable'),
      session.send('Fetch.enable'),
      session.send('Network.enable', { maxTotalBufferSize: 0, maxResourceBufferSize: 0 }),
      session.send('Page.addScriptToEvaluateOnNewDocument', { source: pageScript(job.prefetchPaths ?? []) }),
      session.send('Emulation.setUserAgentOverride', { userAgent: job.userAgent }),
      session.send('Emulation.setTouchEmulationEnabled', { enabled: job.device === 'smartphone' }),
      session.send('Emulation.setVirtualTimePolicy', { policy: 'pause' }),
      screen.reset(),
    ]);
    return new Tab(tabKind(job), context, { browser, session, screen, kept: new Map() }, hidden && !isRetry);
  }

  private constructor(kind: string, context: BrowserContext, parts: TabParts, mayGrowFirst: boolean) {
    this.kind = kind;
    this.#context = context;
    this.#parts = parts;
    this.#mayGrowFirst = mayGrowFirst;
    parts.session
      .on('Runtime.executionContextCreated', ({ context }) => this.#contextIds.add(context.id))
      .on('Runtime.executionContextDestroyed', ({ executionContextId }) => this.#contextIds.delete(executionContextId))
      .on('Runtime.executionContextsCleared', () => this.#contextIds.clear());
  }

  /** Rejects if the page must be tried again in a new tab. */
  async render(job: RenderJob): Promise<RenderedPage> {
    // A site whose tabs last for one page only would otherwise pay for every wrong guess.
    const growsFirst = ++this.#pages > 1 && this.#mayGrowFirst;
    const { page, storageKeys } = await loadPage(this.#parts, job, growsFirst);
    this.#storageKeys = storageKeys;
    this.#hasGrown = this.#pages >= MAX_PAGES || (page.html?.length ?? 0) > LARGE_DOM_CHARS;
    return page;
  }

  /** Removes every trace of the last page. False means that this cannot be promised, and the tab must be closed. */
  async wipe(): Promise<boolean> {
    const keys = this.#storageKeys;
    if (!keys || this.#hasGrown) return false;
    const { session, screen } = this.#parts;
    // Inner frames first: leaving a frame removes those inside it.
    const leaving = [...this.#contextIds].reverse().map((id) => tellPage(session, 'leave', id));
    const wiping = Promise.all(leaving).then(() =>
      Promise.all([
        ...keys.map((storageKey) =>
          session.send('Storage.clearDataForStorageKey', { storageKey, storageTypes: 'all' }),
        ),
        session.send('Network.clearBrowserCookies'),
        session.send('Page.resetNavigationHistory'),
        screen.reset(),
      ]),
    );
    return within(WIPE_MS, wiping).then(Boolean, () => false);
  }

  close(): void {
    this.#context.close().catch(() => {});
  }
}
