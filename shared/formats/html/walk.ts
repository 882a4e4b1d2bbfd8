// The part of HTML's tree construction that decides where a tag or text stands. It builds no tree, and each step takes
// constant time however the markup is nested. https://html.spec.whatwg.org/multipage/parsing.html#tree-construction
import { decodeHTML } from 'entities/decode';
import { type Element, IN, IS, placeInside } from './elements.ts';
import type { Markup } from './markup.ts';
import { type Tag, type TokenHandler, tokenize } from './tokens.ts';

/** `place` holds `IN` flags. Nothing inert is visited, but for its ids. */
export interface Visitor {
  id?(id: string): void;
  /** `content` is that of a raw-text element such as `<script>`, and otherwise empty. */
  open(tag: Tag, place: number, content: string): void;
  close(element: Element): void;
  text(markup: Markup, start: number, end: number, place: number): void;
}

/** Returns what ended the head before `</head>` did, if anything. */
export function walk(html: string, visitor: Visitor, scripting: boolean): string | null {
  const walker = new Walker(visitor, scripting, IN.head);
  tokenize(html, walker);
  return walker.headEndedBy;
}

/** React sends a slow part of a page at its end, hidden as `S:1`, and leaves a `<template>` named `B:1` or `P:1` in its place. */
const STREAM_ID = /([BPS]):([\da-f]+)$/;

interface OpenElement extends Element {
  readonly placeAround: number;
}

class Walker implements TokenHandler {
  headEndedBy: string | null = null;
  private readonly visitor: Visitor;
  private readonly scripting: boolean;
  private place: number;
  private sawHeadEndTag = false;
  /** What began the body. That is a fault only if `</head>` comes after it. */
  private bodyBegunBy: string | null = null;
  /** Only containers, and elements that change the place. */
  private readonly stack: OpenElement[] = [];
  /** How many of them are no containers. */
  private others = 0;
  /** For each name, where it is in the stack. */
  private readonly depths = new Map<string, number[]>();
  /** The place of each part that is yet to be streamed, by its number. */
  private readonly awaited = new Map<string, number>();
  private mainPlace: number | undefined;

  constructor(visitor: Visitor, scripting: boolean, place: number) {
    this.visitor = visitor;
    this.scripting = scripting;
    this.place = place;
  }

  startTag(tag: Tag): void {
    const { name, traits } = tag;
    if (tag.hasId) this.visitor.id?.(tag.attribute('id') as string);
    if (!tag.notable && this.isMereStyle(tag)) return;
    if (traits & IS.htmlOnly) this.leaveForeign();
    // Browsers move a `<meta>` or `<link>` that follows `</head>` back into the head, but not a `<noscript>`.
    if (this.place & IN.head && (!(traits & IS.allowedInHead) || (name === 'noscript' && this.sawHeadEndTag))) {
      this.beginBody(name);
    }
    const { place } = this;
    const isRaw = traits & IS.rawText && !(place & IN.foreign) && !(name === 'noscript' && place & IN.noscript);
    const content = isRaw ? tag.takeContent() : '';
    if (!(place & IN.inert)) this.visitor.open(tag, place, content);

    if (place & IN.foreign || traits & IS.foreignRoot) this.enterForeign(tag);
    else if (!isRaw) this.enter(tag);
    else if (name === 'noscript' && !this.scripting) {
      // Google renders with scripting on, so nothing in here can end the head or stay open. Yet it reads the links.
      tokenize(content, new Walker(this.visitor, false, place | IN.noscript));
    }
  }

  endTag(element: Element): void {
    if (this.isMereStyle(element)) return;
    const { name } = element;
    if (name === 'p' || name === 'br') this.leaveForeign();
    if (name === 'head' && !this.sawHeadEndTag && !(this.place & (IN.inert | IN.shadow))) {
      this.sawHeadEndTag = true;
      this.headEndedBy = this.bodyBegunBy;
    }
    if (this.place & IN.head && (name === 'body' || name === 'html' || name === 'br')) this.beginBody(name);
    if (!(this.place & IN.inert)) this.visitor.close(element);

    const depth = this.isStacked(name, element.traits) ? this.depthOf(name) : -1;
    if (depth >= 0 && depth >= this.depthOf('template')) while (this.stack.length > depth) this.pop();
  }

  text(markup: Markup, start: number, end: number): void {
    if (this.place & (IN.inert | IN.unseen)) return;
    if (this.place & IN.head && /[^\t\n\f\r ]/.test(decodeHTML(markup.html.slice(start, end)))) this.beginBody('#text');
    this.visitor.text(markup, start, end, this.place);
  }

  /** Most tags are such as `<span>` and `<code>` in ordinary text, and change nothing. */
  private isMereStyle({ name, traits }: Element): boolean {
    return !(traits & ~IS.htmlOnly) && !(this.place & (IN.head | IN.foreign)) && !this.isStacked(name, traits);
  }

  private beginBody(cause: string): void {
    if (this.place & IN.noscript) return;
    this.place &= ~IN.head;
    if (cause !== 'body') this.bodyBegunBy = cause;
  }

  private enter(tag: Tag): void {
    const { traits } = tag;
    let inside = this.place;
    if (tag.name === 'template') {
      const isShadowRoot = /^(open|closed)$/i.test(tag.attribute('shadowrootmode') ?? '');
      inside = (inside & ~IN.head) | (isShadowRoot ? IN.shadow : IN.inert);
      const number = STREAM_ID.exec(tag.attribute('id') ?? '')?.[2];
      if (number) this.awaited.set(number, this.place);
    } else if (tag.notable || traits & IS.landmark) {
      if (traits & IS.landmark) inside = placeInside(tag.name, inside);
      const role = tag.attribute('role');
      if (role && !(traits & (IS.void | IS.allowedInHead))) inside = placeInside(role.trim().toLowerCase(), inside);
      if (inside & ~this.place & IN.main) this.mainPlace ??= inside;
      if (tag.attribute('hidden') !== undefined) inside = this.streamedPlaceOf(tag) ?? inside;
    }
    // An element's namesakes inside it are stacked too, or the first of their end tags would be taken for its own.
    if (traits & IS.container || inside !== this.place || this.isStacked(tag.name, traits)) this.push(tag, inside);
  }

  /** Where a script will put this element's content, if it is a streamed part. */
  private streamedPlaceOf(tag: Tag): number | undefined {
    const [, kind, number = ''] = STREAM_ID.exec(tag.attribute('id') ?? '') ?? [];
    return kind === 'S' ? (this.awaited.get(number) ?? this.mainPlace) : undefined;
  }

  private enterForeign(tag: Tag): void {
    const { traits } = tag;
    if (tag.selfClosing) return;
    const inside = traits & IS.htmlIsland ? this.place & ~IN.foreign : this.place | IN.foreign;
    this.push(tag, traits & IS.unseen ? inside | IN.unseen : inside);
  }

  private leaveForeign(): void {
    while (this.place & IN.foreign) this.pop();
  }

  /** Few elements but containers ever are, so most are spared the look-up. */
  private isStacked(name: string, traits: number): boolean {
    return (traits & IS.container || this.others) !== 0 && this.depthOf(name) >= 0;
  }

  private depthOf(name: string): number {
    return this.depths.get(name)?.at(-1) ?? -1;
  }

  private push({ name, traits }: Element, inside: number): void {
    if (!(traits & IS.container)) this.others++;
    const depths = this.depths.get(name);
    if (depths) depths.push(this.stack.length);
    else this.depths.set(name, [this.stack.length]);
    this.stack.push({ name, traits, placeAround: this.place });
    this.place = inside;
  }

  private pop(): void {
    const { name, traits, placeAround } = this.stack.pop() as OpenElement;
    if (!(traits & IS.container)) this.others--;
    this.depths.get(name)?.pop();
    this.place = placeAround;
  }
}
