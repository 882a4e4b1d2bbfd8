// What leads from one URL to another, by their ids.
import { Column } from '../compact/column.ts';

/** Ways in which one URL leads to another. `unindexedResource` is a resource of a page that says `noimageindex`. */
export const EDGE = { link: 0, nofollow: 1, redirect: 2, resource: 3, unindexedResource: 4, annotation: 5 } as const;

export type Edge = (typeof EDGE)[keyof typeof EDGE];

export const isLink = (edge: Edge): boolean => edge === EDGE.link || edge === EDGE.nofollow;

export const isResource = (edge: Edge): boolean => edge === EDGE.resource || edge === EDGE.unindexedResource;

const EDGE_BITS = 3;
const EDGE_MASK = (1 << EDGE_BITS) - 1;
const CHUNK_BYTES = 2 ** 20;
const MAX_EDGE_BYTES = 5;

/**
 * An edge is the step from the last edge's target to its own, in seven bits a byte. Ids are given in the order in
 * which URLs are met, so the steps along a menu or a list are small, and most edges take a byte or two.
 */
export class LinkGraph {
  readonly #chunks: Uint8Array<ArrayBuffer>[] = [];
  /** Three words for each URL: its chunk, and where its edges start and end in it. */
  readonly #places = new Column();
  #used = 0;

  /** Replaces those that it had. */
  setEdges(from: number, targets: Int32Array, edges: Uint8Array): void {
    const room = MAX_EDGE_BYTES * targets.length;
    let chunk = this.#chunks.at(-1);
    if (!chunk || this.#used + room > chunk.length) {
      chunk = new Uint8Array(Math.max(room, CHUNK_BYTES));
      this.#chunks.push(chunk);
      this.#used = 0;
    }
    let at = this.#used;
    for (let index = 0, last = 0; index < targets.length; index++) {
      const step = (targets[index] as number) - last;
      last += step;
      let rest = (((step << 1) ^ (step >> 31)) << EDGE_BITS) | (edges[index] as number);
      for (; rest >>> 7 !== 0; rest >>>= 7) chunk[at++] = rest | 0x80;
      chunk[at++] = rest;
    }
    this.#places.set(3 * from, this.#chunks.length - 1);
    this.#places.set(3 * from + 1, this.#used);
    this.#places.set(3 * from + 2, at);
    this.#used = at;
  }

  forEachEdge(from: number, visit: (to: number, edge: Edge) => void): void {
    const chunk = this.#chunks[this.#places.get(3 * from)] as Uint8Array;
    const end = this.#places.get(3 * from + 2);
    for (let at = this.#places.get(3 * from + 1), to = 0; at < end; ) {
      let packed = 0;
      for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
        byte = chunk[at++] as number;
        packed |= (byte & 0x7f) << shift;
      }
      const step = packed >>> EDGE_BITS;
      to += (step >>> 1) ^ -(step & 1);
      visit(to, (packed & EDGE_MASK) as Edge);
    }
  }

  /** For each of `count` ids: 1 for `starts` and all that they lead to by steps that `takes` allows, and else 0. */
  reach(count: number, starts: Iterable<number>, takes: (to: number, edge: Edge) => boolean = () => true): Uint8Array {
    const [reached, queue] = [new Uint8Array(count), new Uint32Array(count)];
    let length = 0;
    const add = (id: number): void => {
      reached[id] = 1;
      queue[length++] = id;
    };
    for (const id of starts) if (!reached[id]) add(id);
    for (let next = 0; next < length; next++)
      this.forEachEdge(queue[next] as number, (to, edge) => !reached[to] && takes(to, edge) && add(to));
    return reached;
  }

  clear(): void {
    for (const chunk of this.#chunks.splice(0)) chunk.buffer.transfer(0);
    this.#places.clear();
  }
}
