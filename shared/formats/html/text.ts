import { hash } from 'node:crypto';
import { decodeHTML } from 'entities/decode';
import { IN } from './elements.ts';
import type { TextSummary } from './facts.ts';
import { clip, LIMITS, label } from './limits.ts';
import type { Markup } from './markup.ts';
import { type Range, sketchText } from './sketch.ts';

export interface Stretch {
  readonly start: number;
  readonly end: number | undefined;
}

/** One that was never closed counts as empty. */
const rangeOf = ({ start, end = start }: Stretch): Range => ({ start, end });

/** A list of links may have this much other text, such as a heading and dates. */
const MAX_LIST_PROSE_CHARS = 300;

const lengthOf = (ranges: readonly Range[]): number => ranges.reduce((sum, { start, end }) => sum + end - start, 0);

/** How much two lists of ranges have in common. Each is in order. */
function overlapOf(ranges: readonly Range[], others: readonly Range[]): number {
  let overlap = 0;
  for (let one = 0, other = 0; one < ranges.length && other < others.length; ) {
    const range = ranges[one] as Range;
    const { start, end } = others[other] as Range;
    overlap += Math.max(0, Math.min(range.end, end) - Math.max(range.start, start));
    if (range.end < end) one++;
    else other++;
  }
  return overlap;
}

/** Whether the main text is little but links, or mostly follows a heading that links to another page. */
function isList(main: readonly Range[], linkChars: number, linkedHeadings: readonly Range[]): boolean {
  const length = lengthOf(main);
  const prose = length - linkChars;
  if (prose < Math.min(length / 2, MAX_LIST_PROSE_CHARS)) return true;
  const first = linkedHeadings.find((heading) => overlapOf(main, [heading]) > 0);
  return first !== undefined && overlapOf(main, [{ start: first.start, end: main.at(-1)?.end ?? 0 }]) * 2 > length;
}

/** Pages are read one at a time, and a new buffer for each would keep the garbage collector busy. */
let scratch = Buffer.allocUnsafeSlow(0);

const LINE_FEED = 0x0a;
const SPACE = 0x20;
const AMPERSAND = 0x26;
const NO_BREAK_SPACE = 0xa0;

/**
 * A page's text, one block on each line, with white space collapsed. It is copied into one buffer, because a page has
 * thousands of pieces of text and a string for each costs more than parsing does.
 */
export class PageText {
  /** A mark for `labelBetween`. */
  length = 0;
  private readonly bytes: Buffer;
  private readonly units: Uint16Array;
  private readonly stretches: { readonly start: number; readonly place: number }[] = [];
  private place = -1;

  /** Text is never longer than its markup. */
  constructor(htmlLength: number) {
    if (scratch.length < htmlLength * 2) scratch = Buffer.allocUnsafeSlow(htmlLength * 3);
    this.bytes = scratch;
    this.units = new Uint16Array(this.bytes.buffer, this.bytes.byteOffset, htmlLength);
  }

  add({ html, units }: Markup, start: number, end: number, place: number): void {
    const ampersand = this.collapse(units, start, end, place, AMPERSAND);
    if (ampersand < end) this.addDecoded(decodeHTML(html.slice(ampersand, end)), place);
  }

  addDecoded(text: string, place: number): void {
    const { length } = this;
    this.bytes.write(text, 2 * length, 'utf16le');
    this.collapse(this.units, length, length + text.length, place, -1);
  }

  /** Copies up to `end`, or to the first `stop`, and returns how far it came. */
  private collapse(source: Uint16Array, start: number, end: number, place: number, stop: number): number {
    if (place !== this.place) this.stretches.push({ start: this.length, place });
    this.place = place;
    const { units } = this;
    let { length } = this;
    let last = length === 0 ? SPACE : Math.max(units[length - 1] as number, SPACE);
    let index = start;
    for (; index < end; index++) {
      let code = source[index] as number;
      if (code === stop) break;
      if (code < SPACE || code === NO_BREAK_SPACE) code = SPACE;
      // One test for two spaces. Asked whether this is a space, the processor would guess wrong at every word.
      if (code + last === 2 * SPACE) continue;
      units[length++] = last = code;
    }
    this.length = length;
    return index;
  }

  endBlock(): void {
    if (this.length === 0) return;
    if ((this.units[this.length - 1] as number) > SPACE) this.length++;
    this.units[this.length - 1] = LINE_FEED;
  }

  labelBetween(start: number, end = this.length): string {
    return label(this.between(start, Math.min(end, start + LIMITS.labelChars + 2)));
  }

  main(): string {
    return this.textOf(this.mainRanges());
  }

  pageChars(): number {
    return lengthOf(this.where(IN.noscript, 0));
  }

  blocks(): string[] {
    const lines = this.textOf(this.where(IN.noscript, 0)).split('\n', LIMITS.blocks);
    return lines.filter(Boolean).map((line) => clip(line, LIMITS.blockChars));
  }

  /** Takes the stretches of link text, and of the headings that link to other pages, each in order. */
  summarise(anchors: readonly Stretch[], linkedHeadings: readonly Stretch[]): { text: string; summary: TextSummary } {
    const main = this.mainRanges();
    const text = this.textOf(main);
    const links = anchors.map(rangeOf);
    const { words, sketch, paragraphSketch, proseHash } = sketchText(this.units, main, links);
    const linkChars = overlapOf(main, links);
    const summary = {
      words,
      sketch,
      // Where links are most of the text, its long lines are menus.
      paragraphSketch: linkChars * 2 > lengthOf(main) ? undefined : paragraphSketch,
      hash: hash('sha1', text).slice(0, 16),
      proseHash,
      proseSketch: this.proseSketch(links),
      isList: isList(main, linkChars, linkedHeadings.map(rangeOf)) || undefined,
      chars: text.length,
      excerpt: clip(text, LIMITS.excerptChars).replaceAll('\n', ' '),
    };
    return { text, summary };
  }

  /** The first that has any text: the main landmark, the body without boilerplate, the whole body. */
  private mainRanges(): Range[] {
    const aside = IN.noscript | IN.boilerplate;
    const choices = [this.where(aside | IN.main, IN.main), this.where(aside, 0), this.where(IN.noscript, 0)];
    return choices.find((ranges) => ranges.some((range) => this.hasText(range))) ?? [];
  }

  private hasText({ start, end }: Range): boolean {
    return this.units.subarray(start, end).some((unit) => unit > SPACE);
  }

  private proseSketch(links: readonly Range[]): string | undefined {
    if (lengthOf(links) * 2 <= this.length) return undefined;
    const gaps = links.map(({ start }, index) => ({
      start: index > 0 ? (links[index - 1] as Range).end : 0,
      end: start,
    }));
    return sketchText(this.units, [...gaps, { start: links.at(-1)?.end ?? 0, end: this.length }]).sketch;
  }

  private between(start: number, end: number): string {
    return this.bytes.toString('utf16le', start * 2, end * 2);
  }

  private textOf(ranges: readonly Range[]): string {
    return ranges
      .map(({ start, end }) => this.between(start, end).trim())
      .filter(Boolean)
      .join('\n');
  }

  /** Where the place, looking only at the flags in `mask`, is `wanted`. */
  private where(mask: number, wanted: number): Range[] {
    const ranges: Range[] = [];
    let from = -1;
    for (const { start, place } of this.stretches) {
      if ((place & mask) === wanted) {
        if (from < 0) from = start;
      } else if (from >= 0) {
        ranges.push({ start: from, end: start });
        from = -1;
      }
    }
    if (from >= 0) ranges.push({ start: from, end: this.length });
    return ranges;
  }
}
