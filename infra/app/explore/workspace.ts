// The folders that `botsight open` or `botsight mcp` was given: their crawls, those that are open, and those that it is running.
import { existsSync, realpathSync, statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import * as z from 'zod';
import { crawlConfigSchema, parseInput } from '../../../shared/model/config.ts';
import { UsageError } from '../../../shared/model/errors.ts';
import type { Progress } from '../../../shared/pipeline/control.ts';
import { newCrawlId } from '../../../shared/pipeline/control.ts';
import { FILES } from '../../../shared/store/layout.ts';
import { folderNameFor } from '../../local/folder.ts';
import type { Watch } from '../backend.ts';
import { crawl, inspect, resume, stop } from '../crawl.ts';
import type { CrawlOptions } from '../crawl-options.ts';
import {
  checkedFolder,
  crawlIdOf,
  describeCrawl,
  findCrawlFolders,
  holdsSymbolicLink,
  isCrawl,
  type ListedCrawl,
} from './crawl-list.ts';
import { OpenCrawl } from './open-crawl.ts';

/** Each has a database, which may take much memory. */
const MAX_OPEN = 3;
const POLL_MS = 100;

const NO_SUCH_CRAWL = 'There is no such crawl in the folders that were opened.';
const LINKED = 'This crawl holds a symbolic link, which could lead out of the folders that were opened.';

/** For a front whose orders may not be the user's own. They apply to every crawl that it starts. */
type Rights = Pick<CrawlOptions, 'untrusted' | 'allowHost'>;

const login = { auth: z.string().optional() };

/** No option that names a file is among these. */
const orderSchema = crawlConfigSchema
  .pick({
    seeds: true,
    agent: true,
    render: true,
    parity: true,
    maxPages: true,
    rate: true,
    include: true,
    exclude: true,
  })
  .extend({ ...login, inspect: z.boolean().optional(), previous: z.string().optional() });

export class Workspace implements AsyncDisposable {
  readonly roots: readonly string[];
  /** Where new crawls go. Missing if every folder is itself a crawl. */
  readonly home: string | undefined;
  readonly #folders = new Map<string, string>();
  readonly #open = new LRUCache<string, OpenCrawl>({ max: MAX_OPEN, dispose: (open) => open.close() });
  readonly #rights: Rights;
  /** The id of each one's crawl. */
  readonly #runs = new Map<Promise<unknown>, string>();
  /** Of the crawls that it is running. What is stored of them moves only with each batch. */
  readonly #progress = new Map<string, Progress>();
  readonly #failures = new Map<string, string>();
  readonly #closing = new AbortController();

  constructor(folders: readonly string[], rights: Rights = {}) {
    this.#rights = rights;
    this.roots = folders.map(checkedFolder);
    this.home = this.roots.find((root) => !isCrawl(root));
  }

  /** How many crawls it is running. */
  get running(): number {
    return this.#runs.size;
  }

  /** Newest first. */
  async crawls(): Promise<ListedCrawl[]> {
    const crawls = await Promise.all(this.#scan().map((id) => this.crawl(id)));
    const startOf = ({ status, summary }: ListedCrawl): number =>
      status?.startedAt ?? (summary ? Date.parse(summary.startedAt) : 0);
    return crawls.sort((a, b) => startOf(b) - startOf(a));
  }

  async crawl(id: string): Promise<ListedCrawl> {
    const folder = this.folderOf(id);
    if (this.#isRefused(folder)) return { id, folder, name: basename(folder), problem: LINKED };
    const described = await describeCrawl(folder);
    const status = described.status?.running ? { ...described.status, ...this.#progress.get(id) } : described.status;
    return {
      problem: this.#failures.get(id) ?? (status?.phase === 'done' ? undefined : status?.error),
      ...described,
      status,
    };
  }

  /** `path` is absolute, or starts at one of the folders. Wherever it leads, only a crawl that was found counts. */
  idOf(path: string): string {
    const found = this.#scan();
    const id = this.roots
      .map((root) => resolve(root, path))
      .flatMap((folder) => (existsSync(folder) ? crawlIdOf(realpathSync(folder)) : []))
      .find((candidate) => found.includes(candidate));
    if (!id) throw new UsageError(NO_SUCH_CRAWL);
    if (this.#isRefused(this.folderOf(id))) throw new UsageError(LINKED);
    return id;
  }

  folderOf(id: string): string {
    if (!this.#folders.has(id)) this.#scan();
    const folder = this.#folders.get(id);
    if (!folder) throw new UsageError(NO_SUCH_CRAWL);
    return folder;
  }

  /** A crawl that has been judged again since, as after `resume` or `import`, is opened anew. */
  open(id: string): OpenCrawl {
    const folder = this.folderOf(id);
    const key = `${id} ${statSync(join(folder, FILES.summary), { throwIfNoEntry: false })?.mtimeMs}`;
    const open = this.#open.get(key) ?? new OpenCrawl(folder);
    this.#open.set(key, open);
    return open;
  }

  /** Gives the new crawl's id once it is under way. */
  async start(order: unknown): Promise<string> {
    if (!this.home) throw new UsageError('To start crawls, open a folder that holds crawls, and not a crawl itself.');
    const { inspect: isInspection, previous, ...options } = parseInput(orderSchema, order);
    const [url] = options.seeds;
    if (!url) throw new UsageError('Give a URL to start at.');
    const out = join(this.home, folderNameFor(url, newCrawlId(Date.now())));
    await this.#run(crawlIdOf(out), (watch) =>
      isInspection
        ? inspect(url, { ...options, ...this.#rights, ...watch, out })
        : crawl({ ...options, ...this.#rights, ...watch, out, previous: previous && this.folderOf(previous) }),
    );
    return crawlIdOf(out);
  }

  async resume(id: string, options: unknown): Promise<void> {
    const { auth } = parseInput(z.strictObject(login), options);
    await this.#run(id, (watch) => resume(this.folderOf(id), { ...watch, auth }));
  }

  async stop(id: string): Promise<void> {
    await stop(this.folderOf(id));
  }

  /** Resolves once the crawl is not running, here or in another process, or else after `maxMs`. */
  async ended(id: string, maxMs: number): Promise<void> {
    const deadline = performance.now() + maxMs;
    const isRunning = async (): Promise<boolean> =>
      this.#runs.values().some((own) => own === id) || !!(await describeCrawl(this.folderOf(id))).status?.running;
    while (performance.now() < deadline && !this.#closing.signal.aborted && (await isRunning())) await sleep(POLL_MS);
  }

  /** Stops the crawls that it started, and waits for their reports. */
  async [Symbol.asyncDispose](): Promise<void> {
    this.#closing.abort();
    await Promise.all(this.#runs.keys());
    this.#open.clear();
  }

  #isRefused(folder: string): boolean {
    return !!this.#rights.untrusted && holdsSymbolicLink(folder);
  }

  #scan(): string[] {
    this.#folders.clear();
    for (const folder of this.roots.flatMap((root) => findCrawlFolders(root)))
      this.#folders.set(crawlIdOf(folder), folder);
    return [...this.#folders.keys()];
  }

  /** Settles at the first progress. A failure after that is shown with the crawl. */
  #run(id: string, work: (watch: Watch) => Promise<unknown>): Promise<unknown> {
    const begun = Promise.withResolvers();
    this.#failures.delete(id);
    const onProgress = (progress: Progress): void => {
      this.#progress.set(id, progress);
      begun.resolve(undefined);
    };
    const run = work({ signal: this.#closing.signal, onProgress })
      .then(begun.resolve, (error: Error) => {
        this.#failures.set(id, error.message);
        begun.reject(error);
      })
      .finally(() => {
        this.#runs.delete(run);
        this.#progress.delete(id);
      });
    this.#runs.set(run, id);
    return begun.promise;
  }
}
