import type { ItemGraph } from '../../googlebot/rich-results/items.ts';
import { GrowingTree } from './growing-tree.ts';
import { jsonLdOf } from './json-ld-path.ts';

/** What rules read. Each form of it is built when the first rule asks, and then serves them all. */
export class Page {
  readonly html: string;
  readonly #url: string;
  #tree: GrowingTree | undefined;
  #jsonLd: ItemGraph | undefined;

  constructor(html: string, url: string) {
    this.html = html;
    this.#url = url;
  }

  get tree(): GrowingTree {
    this.#tree ??= new GrowingTree(this.html);
    return this.#tree;
  }

  get jsonLd(): ItemGraph {
    this.#jsonLd ??= jsonLdOf(this.html, this.#url);
    return this.#jsonLd;
  }
}

/** Returns the first match, or null. */
export type Matcher = (page: Page) => string | null;
