// Lets a URL be requested once, however many pages and renders use it.
import { LRUCache } from 'lru-cache';
import type { Agent } from '../googlebot/crawlers.ts';
import { isWorthRetrying } from '../model/policy.ts';
import type { Failed } from '../model/records.ts';
import type { Blobs } from '../store/blobs.ts';
import { CACHE_FOLDERS, KEYS } from '../store/layout.ts';
import { pack, unpack } from '../store/packing.ts';
import type { HttpResponse } from './client.ts';

export type Download = HttpResponse & { readonly fetchedAt: number; readonly ms: number };

export type Answer = Download | Failed;

/**
 * When other workers get a response too, through the blob store. A write there costs as much as rendering a page,
 * so what only one page is likely to want, such as its own API call, is shared once a second page has asked for it.
 */
type Sharing = 'never' | 'when-reused' | 'always';

export interface Lookup {
  readonly key: string;
  readonly blobs: Blobs;
  readonly sharing: Sharing;
  /** Requests it even if it is cached. */
  readonly refresh?: boolean;
  /** How long a 5xx or a network error stands. Only for requests that have already been retried. */
  readonly keepFaultMs?: number;
  /** Gives null if it was called off. */
  request(): Promise<Answer | null>;
}

interface Cached {
  readonly answer: Answer;
  shared: boolean;
}

const MEMORY_BYTES = 64 * 1024 * 1024;
const ENTRY_OVERHEAD_BYTES = 2048;
/** After this many API calls in a row that no other worker had, only one in as many is looked for, until one is found. */
const MISSES_BEFORE_SAMPLING = 20;

const PAGES_BEFORE_NO_RENDERS = 500;

export const resultOf = (answer: Answer): number | Failed['code'] =>
  answer.outcome === 'fetched' ? answer.status : answer.code;

/** Fetch and render must agree on this. `variant` holds the request's headers that can change the response. */
export const responseKey = (agent: Agent, url: string, variant = ''): string => `${agent} ${url}${variant}`;

export class ResponseCache {
  readonly #pending = new Map<string, Promise<Answer | null>>();
  readonly #memory = new LRUCache<string, Cached>({
    maxSize: MEMORY_BYTES,
    maxEntrySize: MEMORY_BYTES / 8,
    sizeCalculation: ({ answer }) =>
      ENTRY_OVERHEAD_BYTES + (answer.outcome === 'fetched' ? answer.body.buffer.byteLength : 0),
  });

  readonly #folder: string;
  #missesInARow = 0;
  #pages = 0;
  #hasRenders = false;

  /** Writes to `folder`, and reads from there and from the common one. */
  constructor(folder = CACHE_FOLDERS.common) {
    this.#folder = folder;
  }

  /** Only a render can want a page again. On a site without scripts, keeping pages would only busy the garbage collector. */
  get keepsPages(): boolean {
    return this.#hasRenders || this.#pages < PAGES_BEFORE_NO_RENDERS;
  }

  notePage(awaitsRender: boolean): void {
    this.#pages++;
    this.#hasRenders ||= awaitsRender;
  }

  async load(lookup: Lookup): Promise<Answer | null> {
    const { key } = lookup;
    while (this.#pending.has(key)) {
      const answer = await this.#pending.get(key);
      // A timeout stands for all who waited, or each would repeat it in turn.
      if (answer && resultOf(answer) === 'timeout') return answer;
    }
    if (lookup.refresh) this.#memory.delete(key);
    const cached = this.#memory.get(key);
    if (cached) {
      if (!cached.shared && lookup.sharing !== 'never') await share(lookup, cached, this.#folder);
      return cached.answer;
    }

    const loading = this.#miss(lookup).finally(() => this.#pending.delete(key));
    // Those who wait try for themselves if this throws or is called off.
    this.#pending.set(
      key,
      loading.catch(() => null),
    );
    return loading;
  }

  async #miss(lookup: Lookup): Promise<Answer | null> {
    const stored = await this.#fromOtherWorker(lookup);
    const answer = stored ?? (await lookup.request());
    if (!answer) return null;
    const cached = { answer, shared: stored !== undefined };
    if (!isWorthRetrying(resultOf(answer))) {
      this.#memory.set(lookup.key, cached);
      if (!cached.shared && lookup.sharing === 'always') await share(lookup, cached, this.#folder);
    } else if (lookup.keepFaultMs) {
      this.#memory.set(lookup.key, cached, { ttl: lookup.keepFaultMs });
    }
    return answer;
  }

  /** Where each page has an API call of its own, looking for every one would cost a sixth of what its render does. */
  async #fromOtherWorker(lookup: Lookup): Promise<Download | undefined> {
    if (lookup.sharing === 'never' || lookup.refresh) return undefined;
    if (lookup.sharing === 'always') return readShared(lookup, this.#folder);
    const misses = this.#missesInARow++;
    if (misses > MISSES_BEFORE_SAMPLING && misses % MISSES_BEFORE_SAMPLING !== 0) return undefined;
    const stored = await readShared(lookup, this.#folder);
    if (stored) this.#missesInARow = 0;
    return stored;
  }
}

type StoredDownload = Omit<Download, 'body' | 'tail'> & { readonly body: string };

async function share({ blobs, key, sharing }: Lookup, cached: Cached, folder: string): Promise<void> {
  cached.shared = true;
  if (cached.answer.outcome !== 'fetched' || isWorthRetrying(cached.answer.status)) return;
  const { body, tail: _, headers, ...rest } = cached.answer;
  // Cookies are not stored, and an API call may be made only to get one.
  if (sharing === 'when-reused' && headers.some(([name]) => name === 'set-cookie')) return;
  const stored: StoredDownload = {
    ...rest,
    headers: headers.filter(([name]) => name !== 'set-cookie'),
    body: Buffer.from(body).toString('base64'),
  };
  await blobs.create(KEYS.cached(folder, key), pack(stored));
}

async function readShared({ blobs, key }: Lookup, folder: string): Promise<Download | undefined> {
  const folders = [...new Set([CACHE_FOLDERS.common, folder])];
  const bytes = (await Promise.all(folders.map((each) => blobs.get(KEYS.cached(each, key))))).find(Boolean);
  const stored = bytes && unpack<StoredDownload>(bytes);
  return stored && { ...stored, body: Buffer.from(stored.body, 'base64') };
}
