// Splits HTML into tags and text. Unlike a general tokenizer it makes no object or string for a tag, which makes it several
// times as fast. A property test holds the result to parse5's.
import { AttributeList } from './attribute-list.ts';
import type { AttributeName } from './attributes.ts';
import { type Element, elementNamed } from './elements.ts';
import { type Markup, withMarkup } from './markup.ts';

/** Valid only during the call that it is passed to. */
export interface Tag extends Element {
  readonly selfClosing: boolean;
  /** False promises that it has no attribute of `ON_ANY_ELEMENT`, and no event handler. */
  readonly notable: boolean;
  readonly hasEventHandler: boolean;
  readonly hasId: boolean;
  attribute(name: AttributeName): string | undefined;
  /** Takes all up to the end tag as text, as a browser does for `<script>`. Entities are not decoded. */
  takeContent(): string;
}

export interface TokenHandler {
  startTag(tag: Tag): void;
  endTag(element: Element): void;
  /** Entities are not decoded. */
  text(markup: Markup, start: number, end: number): void;
}

export function tokenize(html: string, handler: TokenHandler): void {
  withMarkup(html, (markup) => new TokenReader(markup).read(handler));
}

const COMMENT = /<!--(?:-?>|.*?(?:--!?>|$))|<(?:[!?]|\/(?!$))[^>]*>?/sy;
const SLASH = 0x2f;
const LESS = 0x3c;
const GREATER = 0x3e;

const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;
const endsName = (code: number): boolean => code === GREATER || code === SLASH || code <= 32;

/** A short name, at five bits a letter, finds its element without a string being made for every tag. */
const KEYED_LETTERS = 6;
const SLOTS = 1021;
const keys = new Int32Array(SLOTS);
const elements = new Array<Element>(SLOTS).fill(elementNamed(''));

class TokenReader extends AttributeList implements Tag {
  name = '';
  traits = 0;
  private readonly markup: Markup;
  private at = 0;

  constructor(markup: Markup) {
    super(markup);
    this.markup = markup;
  }

  read(handler: TokenHandler): void {
    const { markup } = this;
    const { html, units } = markup;
    const { length } = html;
    for (let open = this.nextLess(0); open < length; open = this.nextLess(Math.max(this.at, open + 1))) {
      const isEnd = units[open + 1] === SLASH;
      const nameStart = open + (isEnd ? 2 : 1);
      const isTag = isLetter(units[nameStart] as number);
      const commentEnd = isTag ? 0 : endOfComment(html, open);
      if (!isTag && commentEnd === 0) continue;
      if (open > this.at) handler.text(markup, this.at, open);
      this.at = isTag ? this.readAttributes(this.readName(nameStart)) + 1 : commentEnd;
      // A tag that the document ends in does not count.
      if (!isTag || this.at > length) continue;
      if (isEnd) handler.endTag(this);
      else handler.startTag(this);
    }
    if (this.at < length) handler.text(markup, this.at, length);
  }

  takeContent(): string {
    const { html } = this.markup;
    const start = this.at;
    this.at = endOfContent(html, this.name, start);
    return html.slice(start, this.at);
  }

  private nextLess(start: number): number {
    const { html, units } = this.markup;
    const near = Math.min(start + 32, html.length);
    for (let at = start; at < near; at++) if (units[at] === LESS) return at;
    const far = html.indexOf('<', near);
    return far < 0 ? html.length : far;
  }

  /** Returns where it ends. */
  private readName(start: number): number {
    const { html, units } = this.markup;
    let at = start;
    let key = 0;
    for (let code = units[at] as number; !endsName(code); code = units[++at] as number)
      key = isLetter(code) && at - start < KEYED_LETTERS && key >= 0 ? (key << 5) | (code & 31) : -1;
    const slot = Math.max(key, 0) % SLOTS;
    if (key < 0 || keys[slot] !== key) {
      elements[slot] = elementNamed(html.slice(start, at).toLowerCase());
      keys[slot] = key;
    }
    const element = elements[slot] as Element;
    this.name = element.name;
    this.traits = element.traits;
    return at;
  }
}

/** Zero if no comment starts there. A doctype counts as one. */
function endOfComment(html: string, start: number): number {
  COMMENT.lastIndex = start;
  return COMMENT.test(html) ? COMMENT.lastIndex : 0;
}

const SCRIPT_MARKS = /<!(?=--)|-->|<\/?script[\t\n\f\r />]/gi;

function endOfContent(html: string, name: string, start: number): number {
  if (name === 'plaintext') return html.length;
  const marks = name === 'script' ? SCRIPT_MARKS : new RegExp(`</${name}[\\t\\n\\f\\r />]`, 'gi');
  marks.lastIndex = start;
  // Old pages write `<!-- document.write('<script></script>') -->`, and that inner end tag ends nothing.
  let inComment = false;
  let inInnerScript = false;
  for (let mark = marks.exec(html); mark; mark = marks.exec(html)) {
    if (mark[0] === '<!') inComment = true;
    else if (mark[0] === '-->') inComment = inInnerScript = false;
    else if (!mark[0].startsWith('</')) inInnerScript = inComment;
    else if (inInnerScript) inInnerScript = false;
    else return mark.index;
  }
  return html.length;
}
