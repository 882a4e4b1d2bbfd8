// The elements that carry microdata or RDFa, nested as in the page. This is a second pass, for the pages that need it.
// It uses the extractor's tokenizer, because a full parser takes several times as long, and far longer on some markup.
import { decodeHTML } from 'entities/decode';
import { MARKUP_ATTRIBUTES, MARKUP_VALUES, type MarkupAttribute } from '../html/attributes.ts';
import { type Element, IS } from '../html/elements.ts';
import { tidy } from '../html/limits.ts';
import type { Markup } from '../html/markup.ts';
import { type Tag, type TokenHandler, tokenize } from '../html/tokens.ts';

export interface MarkedElement {
  readonly name: string;
  readonly attributes: Readonly<Partial<Record<MarkupAttribute, string>>>;
  /** The nearest marked elements inside it. */
  readonly children: MarkedElement[];
  /** The start of its text. */
  text(): string;
}

/** Enough to tell what a value is. */
const MAX_TEXT_CHARS = 6000;

/** The open elements that a start tag ends, and those that it does not look past. */
const LISTS = ['ul', 'ol', 'menu'];
const ENDS: ReadonlyMap<string, { readonly names: readonly string[]; readonly within: readonly string[] }> = new Map([
  ['li', { names: ['li'], within: LISTS }],
  ['dt', { names: ['dt', 'dd'], within: ['dl'] }],
  ['dd', { names: ['dt', 'dd'], within: ['dl'] }],
  ['tr', { names: ['tr'], within: ['table'] }],
  ['td', { names: ['td', 'th'], within: ['table'] }],
  ['th', { names: ['td', 'th'], within: ['table'] }],
  ['option', { names: ['option'], within: ['select'] }],
  ['p', { names: ['p'], within: ['div', 'table', 'button'] }],
  ['body', { names: ['head'], within: [] }],
]);

/** Returns the outermost. */
export function markedElements(html: string): MarkedElement[] {
  const reader = new Reader();
  tokenize(html, reader);
  return reader.outermost;
}

interface OpenElement {
  readonly name: string;
  /** Where the marked elements inside it go. */
  readonly children: MarkedElement[];
  textEnd?: number;
}

class Reader implements TokenHandler {
  readonly outermost: MarkedElement[] = [];
  readonly #stack: OpenElement[] = [];
  /** For each name, where it is in the stack. */
  readonly #depths = new Map<string, number[]>();
  #text = '';

  startTag(tag: Tag): void {
    const { name, traits } = tag;
    const ends = ENDS.get(name);
    if (ends && this.#depthOf(ends.names) > this.#depthOf(ends.within)) this.#closeTo(this.#depthOf(ends.names));
    const isForeign = traits & IS.foreignRoot || this.#depthOf(['svg', 'math']) >= 0;
    const isEmpty = traits & IS.void || (isForeign && tag.selfClosing);

    const open = this.#open(tag);
    const depths = this.#depths.get(name) ?? [];
    this.#depths.set(name, depths);
    depths.push(this.#stack.push(open) - 1);
    if (isEmpty) this.#closeTo(this.#stack.length - 1);
    else if (traits & IS.rawText && name !== 'noscript') {
      const content = tag.takeContent();
      if (name === 'title' || name === 'textarea') this.#text += content;
    }
  }

  endTag({ name }: Element): void {
    // What follows `</body>` is still in the body.
    const depth = name === 'body' || name === 'html' ? -1 : this.#depthOf([name]);
    if (depth >= 0) this.#closeTo(depth);
  }

  text({ html }: Markup, start: number, end: number): void {
    this.#text += html.slice(start, end);
  }

  #open(tag: Tag): OpenElement {
    const { name } = tag;
    const siblings = this.#stack.at(-1)?.children ?? this.outermost;
    if (name === 'template' && tag.attribute('shadowrootmode') === undefined) return { name, children: [] };
    if (MARKUP_ATTRIBUTES.every((each) => tag.attribute(each) === undefined)) return { name, children: siblings };

    const open: OpenElement = { name, children: [] };
    const start = this.#text.length;
    let text: string | undefined;
    siblings.push({
      name,
      attributes: Object.fromEntries([...MARKUP_ATTRIBUTES, ...MARKUP_VALUES].map((key) => [key, tag.attribute(key)])),
      children: open.children,
      text: () => {
        text ??= tidy(decodeHTML(this.#text.slice(start, open.textEnd).slice(0, MAX_TEXT_CHARS)));
        return text;
      },
    });
    return open;
  }

  #depthOf(names: readonly string[]): number {
    return names.reduce((deepest, name) => Math.max(deepest, this.#depths.get(name)?.at(-1) ?? -1), -1);
  }

  #closeTo(depth: number): void {
    for (const open of this.#stack.splice(depth)) {
      open.textEnd = this.#text.length;
      this.#depths.get(open.name)?.pop();
    }
  }
}
