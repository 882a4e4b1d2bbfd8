import { randomBytes } from 'node:crypto';
import type { Table } from '../../shared/pipeline/ports.ts';
import { ITEMS } from '../../shared/pipeline/state.ts';
import type { Blobs } from '../../shared/store/blobs.ts';

/** Another step changed the crawl or a host first. This one has published nothing, and is taken again. */
export class Conflict extends Error {
  override readonly name = 'Conflict';
}

/** Something that the crawl item points at is gone, which it is once a later step has replaced it. */
export class MissingData extends Conflict {}

/**
 * The writes of one attempt at a step. Whatever it writes gets a name that no other attempt can have, and means nothing until the
 * crawl item points at it. Whatever it replaces is deleted only after that.
 */
export class Transaction {
  /** Becomes the crawl item's version. */
  readonly version = randomBytes(6).toString('hex');
  readonly blobs: Blobs;
  readonly #table: Table;
  readonly #crawl: string;
  readonly #cleanUps: (() => Promise<void>)[] = [];
  #names = 0;

  constructor(table: Table, blobs: Blobs, crawl: string) {
    this.#table = table;
    this.blobs = blobs;
    this.#crawl = crawl;
  }

  newName(): string {
    return `${this.version}-${this.#names++}`;
  }

  async write(value: Uint8Array): Promise<string> {
    const name = this.newName();
    await this.#table.put({ key: ITEMS.frontier(this.#crawl, name), value, version: this.version }, null);
    return name;
  }

  async read(name: string): Promise<Uint8Array> {
    return required((await this.#table.get(ITEMS.frontier(this.#crawl, name)))?.value);
  }

  async readBlob(key: string): Promise<Uint8Array> {
    return required(await this.blobs.get(key));
  }

  deleteOnCommit(name: string): void {
    this.#cleanUps.push(() => this.#table.delete(ITEMS.frontier(this.#crawl, name)));
  }

  deleteBlobOnCommit(key: string): void {
    this.#cleanUps.push(() => this.blobs.delete(key));
  }

  /** Only once the crawl item has been written. */
  async cleanUp(): Promise<void> {
    await Promise.all(this.#cleanUps.map((cleanUp) => cleanUp()));
  }
}

function required(bytes: Uint8Array | undefined): Uint8Array {
  if (!bytes) throw new MissingData('A later step has replaced part of the frontier');
  return bytes;
}
