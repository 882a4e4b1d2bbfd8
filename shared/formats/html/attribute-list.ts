// Notes where a tag's attributes are, and makes a string only of a value that is asked for.
// https://html.spec.whatwg.org/multipage/parsing.html#before-attribute-name-state
import { decodeHTMLAttribute } from 'entities/decode';
import { type AttributeName, ON_ANY_ELEMENT } from './attributes.ts';
import type { Markup } from './markup.ts';

const QUOTE = 0x22;
const APOSTROPHE = 0x27;
const SLASH = 0x2f;
const EQUALS = 0x3d;
const GREATER = 0x3e;
const LOWER_CASE = 0x20;
const LETTER_N = 0x6e;
const LETTER_O = 0x6f;

const isSpace = (code: number): boolean =>
  code === 0x20 || code === 0x0a || code === 9 || code === 0x0d || code === 0x0c;

/** A bit for the first letter of each name that `noteName` looks for. */
const NOTABLE_INITIALS = [...ON_ANY_ELEMENT, 'id', 'on'].reduce((bits, name) => bits | (1 << name.charCodeAt(0)), 0);

export class AttributeList {
  selfClosing = false;
  notable = false;
  hasEventHandler = false;
  hasId = false;
  private readonly html: string;
  private readonly units: Uint16Array;
  /** For each attribute, where its name starts and ends, and where its value does. */
  private readonly bounds: number[] = [];
  private boundCount = 0;

  constructor({ html, units }: Markup) {
    this.html = html;
    this.units = units;
  }

  /** Reads from the end of a tag's name. Returns where its `>` is, or the length of the document if it has none. */
  readAttributes(start: number): number {
    const { units, bounds } = this;
    const end = units.length - 1;
    let count = 0;
    let at = start;
    let afterSlash = false;
    this.notable = this.hasEventHandler = this.hasId = false;
    for (let code = units[at] as number; at < end && code !== GREATER; code = units[at] as number) {
      afterSlash = code === SLASH;
      const nameStart = at++;
      if (afterSlash || isSpace(code)) continue;
      at = endOfName(units, at);
      if ((NOTABLE_INITIALS >> code) & 1) this.noteName(nameStart, at);
      bounds[count++] = nameStart;
      bounds[count++] = at;
      at = afterSpace(units, at);
      const hasValue = units[at] === EQUALS;
      if (hasValue) at = afterSpace(units, at + 1);
      const first = units[at] as number;
      const isQuoted = hasValue && (first === QUOTE || first === APOSTROPHE);
      bounds[count++] = isQuoted ? ++at : at;
      if (isQuoted) while (at < end && units[at] !== first) at++;
      else if (hasValue) at = endOfBareValue(units, at);
      bounds[count++] = at;
      if (isQuoted && at < end) at++;
    }
    this.boundCount = count;
    this.selfClosing = afterSlash;
    return at;
  }

  attribute(name: AttributeName): string | undefined {
    const { bounds } = this;
    for (let at = 0; at < this.boundCount; at += 4) {
      if (!this.spells(name, bounds[at] as number, bounds[at + 1] as number)) continue;
      const value = this.html.slice(bounds[at + 2], bounds[at + 3]);
      return value.includes('&') ? decodeHTMLAttribute(value) : value;
    }
    return undefined;
  }

  private noteName(start: number, end: number): void {
    const { units } = this;
    if (
      ((units[start] as number) | LOWER_CASE) === LETTER_O &&
      ((units[start + 1] as number) | LOWER_CASE) === LETTER_N
    )
      this.notable = this.hasEventHandler = true;
    else if (this.spells('id', start, end)) this.hasId = true;
    else for (const name of ON_ANY_ELEMENT) if (this.spells(name, start, end)) this.notable = true;
  }

  private spells(name: string, start: number, end: number): boolean {
    if (end - start !== name.length) return false;
    for (let at = start; at < end; at++)
      if (((this.units[at] as number) | LOWER_CASE) !== name.charCodeAt(at - start)) return false;
    return true;
  }
}

function afterSpace(units: Uint16Array, start: number): number {
  let at = start;
  while (isSpace(units[at] as number)) at++;
  return at;
}

function endOfName(units: Uint16Array, start: number): number {
  for (let at = start; at < units.length - 1; at++) {
    const code = units[at] as number;
    if (code <= GREATER && (code >= EQUALS || code === SLASH || isSpace(code))) return at;
  }
  return units.length - 1;
}

function endOfBareValue(units: Uint16Array, start: number): number {
  let at = start;
  while (at < units.length - 1 && units[at] !== GREATER && !isSpace(units[at] as number)) at++;
  return at;
}
