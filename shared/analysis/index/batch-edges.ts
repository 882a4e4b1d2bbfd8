// What leads from the records of one batch to other URLs in scope.
import type { Link } from '../../formats/html/facts.ts';
import { linkMapper } from '../../store/link-mapper.ts';
import { hashAll } from '../compact/numbering.ts';
import { EDGE, type Edge } from './link-graph.ts';

export interface Edges {
  /** Record by record. */
  readonly edges: Uint8Array;
  /** The hash of each edge's target. Links are most of a crawl, and nearly all targets get a record of their own. */
  readonly targets: Int32Array;
  /** The targets of the edges that are no links. */
  readonly namedTargets: readonly string[];
}

const OUT_OF_SCOPE = -1;
const FIRST_ROOM = 1024;

export class BatchEdges {
  count = 0;
  readonly #isInScope: (url: string) => boolean;
  readonly #named = new Set<string>();
  #edges = new Uint8Array(FIRST_ROOM);
  #targets = new Int32Array(2 * FIRST_ROOM);
  /** Two words for each target that has been hashed. */
  #hashes = new Int32Array(2 * FIRST_ROOM);
  #hashed = 0;
  readonly #hashesOf = linkMapper((urls) => this.#hash(urls));

  constructor(isInScope: (url: string) => boolean) {
    this.#isInScope = isInScope;
  }

  addLinks(links: readonly Link[], pageIsNofollow: boolean): void {
    this.#makeRoomFor(links.length);
    const places = this.#hashesOf(links);
    for (let index = 0; index < links.length; index++)
      this.#push(places[index] as number, pageIsNofollow || links[index]?.nofollow ? EDGE.nofollow : EDGE.link);
  }

  add(url: string, edge: Edge): void {
    this.#makeRoomFor(1);
    const [place = OUT_OF_SCOPE] = this.#hash([url]);
    this.#push(place, edge);
    if (place !== OUT_OF_SCOPE) this.#named.add(url);
  }

  finish(): Edges {
    const { count } = this;
    return {
      edges: this.#edges.slice(0, count),
      targets: this.#targets.slice(0, 2 * count),
      namedTargets: [...this.#named],
    };
  }

  /** Gives each hash's place in `#hashes`. */
  #hash(urls: readonly string[]): number[] {
    const words = hashAll(urls);
    return urls.map((url, index) => {
      if (!this.#isInScope(url)) return OUT_OF_SCOPE;
      this.#hashes[2 * this.#hashed] = words[2 * index] as number;
      this.#hashes[2 * this.#hashed + 1] = words[2 * index + 1] as number;
      return 2 * this.#hashed++;
    });
  }

  #push(place: number, edge: Edge): void {
    if (place === OUT_OF_SCOPE) return;
    this.#targets[2 * this.count] = this.#hashes[place] as number;
    this.#targets[2 * this.count + 1] = this.#hashes[place + 1] as number;
    this.#edges[this.count++] = edge;
  }

  #makeRoomFor(edges: number): void {
    if (this.count + edges <= this.#edges.length) return;
    const room = 2 * (this.count + edges);
    this.#edges = new Uint8Array(this.#edges.buffer.transfer(room));
    this.#targets = new Int32Array(this.#targets.buffer.transfer(8 * room));
    this.#hashes = new Int32Array(this.#hashes.buffer.transfer(8 * room));
  }
}
