// Keeps a leg's records within a size that every stage can hold, whatever its URLs turn out to be.
import { LRUCache } from 'lru-cache';
import pLimit from 'p-limit';
import { PAGE_CAP_BYTES } from '../../shared/googlebot/limits.ts';
import { MAX_BATCH_BYTES, sizeOfRecord } from '../../shared/model/record-size.ts';
import type { Role, UrlRecord } from '../../shared/model/records.ts';

/** The legs that a process works on together divide this among them. */
const MAX_BYTES_IN_PROCESS = 4 * MAX_BATCH_BYTES;
/** For the answers to requests that were open when the leg became full. */
const SPARE_BYTES = MAX_BATCH_BYTES / 2;
const SPARE_BYTES_IN_PROCESS = 2 * SPARE_BYTES;
const SMALL_SITEMAP_BYTES = MAX_BATCH_BYTES / 8;
/** Nothing tells the size of a new host's pages. The legs divide this many visits, and each one that ends adds another. */
const FIRST_VISITS = 8;

interface HostHistory {
  visits: number;
  /** What a visit holds, on average, in the leg that last kept a page or a file. */
  visitBytes: number;
}

const historyByHost = new LRUCache<string, HostHistory>({ max: 2000 });
let legsInProcess = 0;

export class LegBudget implements Disposable {
  /** One sitemap can fill a leg, so more are requested together only as they prove small. */
  readonly #sitemapSlots = pLimit(1);
  readonly #slots = pLimit(FIRST_VISITS);
  readonly #history: HostHistory;
  readonly #visited = { count: 0, bytes: 0 };
  #keptBytes = 0;
  #lastBytes = 0;

  constructor(host: string) {
    this.#history = historyByHost.get(host) ?? { visits: 0, visitBytes: 0 };
    historyByHost.set(host, this.#history);
    legsInProcess++;
    this.#fitSlots();
  }

  /** Starts a visit once the spare room would hold its record, and those of the visits under way. */
  inTurn<Outcome>(role: Role, visit: () => Promise<Outcome>): Promise<Outcome> {
    if (role === 'sitemap') return this.#sitemapSlots(visit);
    return this.#slots(async () => {
      const outcome = await visit();
      this.#history.visits++;
      this.#fitSlots();
      return outcome;
    });
  }

  #fitSlots(): void {
    const { visits, visitBytes } = this.#history;
    const firstVisits = Math.max(1, Math.floor(FIRST_VISITS / legsInProcess));
    const spareBytes = Math.min(SPARE_BYTES, SPARE_BYTES_IN_PROCESS / legsInProcess);
    this.#slots.concurrency = Math.min(firstVisits + visits, Math.ceil(spareBytes / visitBytes));
  }

  /** Whether another record like the last would be too much. */
  get isFull(): boolean {
    return this.#keptBytes + this.#lastBytes > Math.min(MAX_BATCH_BYTES, MAX_BYTES_IN_PROCESS / legsInProcess);
  }

  /** False if there is no room, and the URL must be requested again in another batch. */
  keep(record: UrlRecord): boolean {
    if (this.#keptBytes > MAX_BATCH_BYTES + SPARE_BYTES) return false;
    const bytes = sizeOfRecord(record);
    this.#keptBytes += bytes;
    this.#lastBytes = bytes;
    if (record.role === 'sitemap') {
      this.#sitemapSlots.concurrency = bytes < SMALL_SITEMAP_BYTES ? this.#sitemapSlots.concurrency + 1 : 1;
    } else {
      // A file has no facts, but is held until it is stored. One that is larger than a page has a budget of its own.
      const bodyBytes = record.outcome === 'fetched' ? Math.min(record.bytes, PAGE_CAP_BYTES) : 0;
      this.#visited.count++;
      this.#visited.bytes += Math.max(bytes, bodyBytes);
      this.#history.visitBytes = this.#visited.bytes / this.#visited.count;
    }
    return true;
  }

  [Symbol.dispose](): void {
    legsInProcess--;
  }
}
