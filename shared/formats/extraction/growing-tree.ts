// Parses a page no further than its rules need. A rule gives its first match, and that is mostly near the start.
import { type DefaultTreeAdapterMap, Parser } from 'parse5';
import type { HtmlTest } from './html-tests.ts';
import { type Completeness, type TreeNode, treeOf } from './tree.ts';

/** How far the first step goes past the last root tag, in characters. */
const FIRST_STEP = 256;
/** How much longer each step makes the parsed part. A search copies the tree, so steps that need one must be few. */
const GROWTH = { searched: 3, unsearched: 1.25 };
/**
 * From anywhere in the page, these add attributes to the root or the body, or replace the body. Matches may overlap,
 * so that one in a script or a comment hides no real tag.
 */
const ROOT_TAG = /<(?=((?:html|body|frameset)(?:=\s*(?:"[^"]*"|'[^']*')|[^>])*))/gi;

export class GrowingTree {
  readonly #html: string;
  /** parse5 exports this for its streaming package, and promises nothing of it. So package.json pins the version. */
  readonly #parser = new Parser<DefaultTreeAdapterMap>();
  #parsed = 0;
  #tree: TreeNode | undefined;

  constructor(html: string) {
    this.#html = html;
  }

  get whole(): TreeNode {
    if (!this.#isWhole) this.#parseTo(this.#html.length);
    return this.#treeSoFar;
  }

  /**
   * What `find` gives on the whole tree, for a search in which nothing after a node decides whether it matches.
   * `needs` is how complete the node must be to be read, and `mayMatch` spares the search of a part that has no match.
   */
  first(find: (tree: TreeNode) => TreeNode | null, needs: Completeness, mayMatch: HtmlTest): TreeNode | null {
    if (this.#parsed === 0 && !this.#isWhole) this.#parseTo(endOfRootTags(this.#html) + FIRST_STEP);
    while (!this.#isWhole) {
      const isWorthSearching = mayMatch(this.#html.slice(0, this.#parsed));
      const node = isWorthSearching ? find(this.#treeSoFar) : null;
      if (node && node.completeness >= needs) return node;
      this.#parseTo(Math.ceil(this.#parsed * (isWorthSearching ? GROWTH.searched : GROWTH.unsearched)));
    }
    return find(this.whole);
  }

  get #isWhole(): boolean {
    return this.#parser.stopped;
  }

  get #treeSoFar(): TreeNode {
    const { document, openElements } = this.#parser;
    this.#tree ??= treeOf(document, this.#isWhole ? [] : openElements.items.slice(0, openElements.stackTop + 1));
    return this.#tree;
  }

  #parseTo(end: number): void {
    this.#parser.tokenizer.write(this.#html.slice(this.#parsed, end), end >= this.#html.length);
    this.#parsed = end;
    this.#tree = undefined;
  }
}

const endOfRootTags = (html: string): number =>
  html.matchAll(ROOT_TAG).reduce((end, { index, 1: tag = '' }) => Math.max(end, index + tag.length), 0);
