// Splits HTML into tags and text, and reads attributes only when asked. A general tokenizer looks at every character in
// JavaScript, where these patterns run as machine code. A property test holds the result to parse5's.
import { decodeHTMLAttribute } from 'entities/decode';
import { type AttributeName, ON_ANY_ELEMENT } from './attributes.ts';
import { type Element, elementNamed } from './elements.ts';

/** Valid only during the call that it is passed to. */
export interface Tag extends Element {
  readonly selfClosing: boolean;
  /** False promises that it has no attribute of `ON_ANY_ELEMENT`, and no event handler. */
  readonly notable: boolean;
  readonly hasEventHandler: boolean;
  attribute(name: AttributeName): string | undefined;
  /** Takes all up to the end tag as text, as a browser does for `<script>`. Entities are not decoded. */
  takeContent(): string;
}

export interface TokenHandler {
  startTag(tag: Tag): void;
  endTag(element: Element): void;
  /** Entities are not decoded. */
  text(html: string, start: number, end: number): void;
}

export function tokenize(html: string, handler: TokenHandler): void {
  new TokenReader(html).read(handler);
}

const SPACE = '\\t\\n\\f\\r ';
const NAME = `[^${SPACE}/>][^${SPACE}/>=]*`;
const VALUE = `(?:[${SPACE}]*=[${SPACE}]*(?:"([^"]*)"?|'([^']*)'?|([^${SPACE}>]*)))?`;
const ATTRIBUTE = new RegExp(`[${SPACE}/]*(${NAME})${VALUE}`, 'y');
/** Stops before the first attribute that makes a tag notable. Each repeat takes stack, so there is a limit. */
const PLAIN_ATTRIBUTES = new RegExp(`(?:[${SPACE}/]*(?!${ON_ANY_ELEMENT.join('|')}|on)${NAME}${VALUE}){0,999}`, 'iy');
const COMMENT = /<!--(?:-?>|.*?(?:--!?>|$))|<(?:[!?]|\/(?!$))[^>]*>?/sy;
const [SLASH, GREATER] = Buffer.from('/>');

const isLetter = (code: number): boolean => (code | 32) >= 97 && (code | 32) <= 122;
const endsName = (code: number): boolean => code === GREATER || code === SLASH || !(code > 32);

/** A short name, at five bits a letter, finds its element without a string being made for every tag. */
const elementsByKey = new Map<number, Element>();
const KEYED_LETTERS = 6;
const MAX_KEYS = 1000;
const UNREAD = -1;

class TokenReader implements Tag {
  name = '';
  traits = 0;
  selfClosing = false;
  notable = false;
  hasEventHandler = false;
  private readonly html: string;
  private at = 0;
  private nameEnd = 0;
  /** The tag's attributes, once they have been read. A tag has few, so a map would cost more than it saves. */
  private readonly names: string[] = [];
  private readonly values: string[] = [];
  private attributeCount = UNREAD;

  constructor(html: string) {
    this.html = html;
  }

  read(handler: TokenHandler): void {
    const { html } = this;
    for (let open = html.indexOf('<'); open >= 0; open = html.indexOf('<', Math.max(this.at, open + 1))) {
      const isEnd = html.charCodeAt(open + 1) === SLASH;
      const nameStart = open + (isEnd ? 2 : 1);
      const isTag = isLetter(html.charCodeAt(nameStart));
      if (!isTag) COMMENT.lastIndex = open;
      if (!isTag && !COMMENT.test(html)) continue;
      if (open > this.at) handler.text(html, this.at, open);
      if (!isTag) this.at = COMMENT.lastIndex;
      else if (!this.readTag(nameStart)) return;
      else if (isEnd) handler.endTag(this);
      else handler.startTag(this);
    }
    if (this.at < html.length) handler.text(html, this.at, html.length);
  }

  attribute(name: AttributeName): string | undefined {
    if (this.attributeCount === UNREAD) this.readAttributes();
    for (let index = 0; index < this.attributeCount; index++) {
      if (this.names[index] !== name) continue;
      const value = this.values[index] as string;
      return value.includes('&') ? decodeHTMLAttribute(value) : value;
    }
    return undefined;
  }

  takeContent(): string {
    const start = this.at;
    this.at = endOfContent(this.html, this.name, start);
    return this.html.slice(start, this.at);
  }

  /** False if the document ends inside the tag. */
  private readTag(start: number): boolean {
    const { html } = this;
    let at = start;
    let key = 0;
    for (let code = html.charCodeAt(at); !endsName(code); code = html.charCodeAt(++at)) {
      key = isLetter(code) && at - start < KEYED_LETTERS && key >= 0 ? (key << 5) | (code & 31) : -1;
    }
    let element = elementsByKey.get(key);
    if (!element) {
      element = elementNamed(html.slice(start, at).toLowerCase());
      if (key >= 0 && elementsByKey.size < MAX_KEYS) elementsByKey.set(key, element);
    }
    this.name = element.name;
    this.traits = element.traits;
    this.nameEnd = at;
    this.attributeCount = UNREAD;
    this.notable = this.hasEventHandler = this.selfClosing = false;
    if (html.charCodeAt(at) !== GREATER) {
      PLAIN_ATTRIBUTES.lastIndex = at;
      PLAIN_ATTRIBUTES.test(html);
      at = PLAIN_ATTRIBUTES.lastIndex;
    }
    if (html.charCodeAt(at) !== GREATER) {
      this.notable = true;
      const attributesEnd = this.readAttributes();
      at = html.indexOf('>', attributesEnd);
      this.selfClosing = at > attributesEnd && html.charCodeAt(at - 1) === SLASH;
    }
    this.at = at + 1;
    return at >= 0;
  }

  private readAttributes(): number {
    const { html } = this;
    let end = this.nameEnd;
    this.attributeCount = 0;
    ATTRIBUTE.lastIndex = end;
    while (html.charCodeAt(end) !== GREATER) {
      const match = ATTRIBUTE.exec(html);
      if (!match) break;
      const name = (match[1] as string).toLowerCase();
      this.names[this.attributeCount] = name;
      this.values[this.attributeCount++] = match[2] ?? match[3] ?? match[4] ?? '';
      this.hasEventHandler ||= name.startsWith('on');
      end = ATTRIBUTE.lastIndex;
    }
    return end;
  }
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
