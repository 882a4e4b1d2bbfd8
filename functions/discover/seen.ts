// What the crawl has met before. It is stored as an append-only log of fingerprints, folded now and then into a snapshot.

import { MAX_ITEM_BYTES } from '../../shared/pipeline/ports.ts';
import type { SeenLog } from '../../shared/pipeline/state.ts';
import { KEYS } from '../../shared/store/layout.ts';
import { linkMapper } from '../../shared/store/link-mapper.ts';
import { Fingerprints } from './fingerprints.ts';
import type { Transaction } from './transaction.ts';

export type StringSet = Pick<Fingerprints, 'has' | 'add'>;

const MAX_LOG_ITEMS = 48;
/** The table bills each kilobyte as it is written and again as it is deleted, so more than this is cheaper as a blob. */
const MAX_BYTES_IN_TABLE = 8192;
/** Ends the name of a part of the log that is a blob. */
const BLOB = '-blob';

/** Several sets in one table of fingerprints. Their prefixes are hashed with each member, so stored crawls depend on them. */
export class Seen {
  readonly #fingerprints = new Fingerprints();
  #log: SeenLog = { snapshot: null, items: [] };

  /** Pages that have been queued, and any other URL that no link can make worth a request. */
  readonly urls: StringSet = this.#fingerprints;
  /** Which of a page's links are in `urls`. A false one may have joined it since. */
  readonly knownLinks = linkMapper((urls) => urls.map((url) => this.urls.has(url)));
  /** Apart from `urls`, so that a page which an `<img>` happens to name is still crawled as one. */
  readonly assets = this.#subset('asset');
  /** A suspect joins `urls` only once it is handed out: another page may yet link to it on better terms. */
  readonly suspects = this.#subset('suspect');
  readonly sitemaps = this.#subset('sitemap');
  readonly externals = this.#subset('external');
  readonly skipped = this.#subset('skipped');
  readonly exactTexts = this.#subset('exact');
  readonly textBands = this.#subset('text');
  readonly proseBands = this.#subset('prose');
  readonly changingTemplates = this.#subset('changing');
  /** Pages that were left out of the render sample, and have been queued again. */
  readonly renderedLate = this.#subset('late');

  /** How many members all the sets have together. */
  get size(): number {
    return this.#fingerprints.size;
  }

  get memoryBytes(): number {
    return this.#fingerprints.memoryBytes;
  }

  /** `cached` is what this process held after an earlier step. If the log has only grown since, just the rest is read. */
  static async load(transaction: Transaction, log: SeenLog, cached?: Seen): Promise<Seen> {
    const seen = cached && isStartOf(cached.#log, log) ? cached : new Seen();
    if (seen !== cached && log.snapshot)
      seen.#fingerprints.load(await transaction.readBlob(KEYS.seenSnapshot(log.snapshot)));
    const unread = log.items.slice(seen.#log.items.length);
    const read = (name: string): Promise<Uint8Array> =>
      name.endsWith(BLOB) ? transaction.readBlob(KEYS.seenSnapshot(name)) : transaction.read(name);
    for (const bytes of await Promise.all(unread.map(read))) seen.#fingerprints.load(bytes);
    seen.#log = log;
    return seen;
  }

  async save(transaction: Transaction): Promise<SeenLog> {
    const added = this.#fingerprints.takeAdded();
    const { snapshot, items } = this.#log;
    if (added.length === 0) return this.#log;
    const fits = added.length <= MAX_ITEM_BYTES && items.length < MAX_LOG_ITEMS;
    this.#log = fits
      ? { snapshot, items: [...items, await append(transaction, added)] }
      : await this.#writeSnapshot(transaction);
    return this.#log;
  }

  async #writeSnapshot(transaction: Transaction): Promise<SeenLog> {
    const snapshot = transaction.newName();
    await transaction.blobs.put(KEYS.seenSnapshot(snapshot), this.#fingerprints.toBytes());
    for (const name of this.#log.items) {
      if (name.endsWith(BLOB)) transaction.deleteBlobOnCommit(KEYS.seenSnapshot(name));
      else transaction.deleteOnCommit(name);
    }
    if (this.#log.snapshot) transaction.deleteBlobOnCommit(KEYS.seenSnapshot(this.#log.snapshot));
    return { snapshot, items: [] };
  }

  #subset(prefix: string): StringSet {
    return {
      has: (member) => this.#fingerprints.has(`${prefix} ${member}`),
      add: (member) => this.#fingerprints.add(`${prefix} ${member}`),
    };
  }
}

async function append(transaction: Transaction, added: Uint8Array): Promise<string> {
  if (added.length <= MAX_BYTES_IN_TABLE) return transaction.write(added);
  const name = transaction.newName() + BLOB;
  await transaction.blobs.put(KEYS.seenSnapshot(name), added);
  return name;
}

function isStartOf(earlier: SeenLog, log: SeenLog): boolean {
  return earlier.snapshot === log.snapshot && earlier.items.every((name, index) => name === log.items[index]);
}
