// The places in a page that a link's #fragment can name.
// https://html.spec.whatwg.org/multipage/browsing-the-web.html#the-indicated-part-of-the-document
import { unescape as unescapeAll } from 'node:querystring';
import { decodeHTMLAttribute } from 'entities/decode';
import type { Fragments, LinkedPlaces } from './facts.ts';
import { LIMITS } from './limits.ts';

const percentDecode = (text: string): string => (text.includes('%') ? unescapeAll(text) : text);

/** The top of the page, a script's route or state such as `#/cart` and `#tab=2`, and the do-nothing `#0` and `#_`. */
const NAMES_NO_PLACE = /^(top|0|[^\p{L}\p{N}]*)$|^!|[/=?&]/iu;

/** Nearly all are such, and are spared the rest. */
const PLAIN_NAME = /^[A-Za-z][\w.-]{3,}$/;

/** The place that a reference names, decoded, or null if it needs none. */
export function fragmentOf(reference: string): string | null {
  const start = reference.indexOf('#') + 1;
  if (start === 0 || reference.length - start > LIMITS.labelChars) return null;
  const written = reference.slice(start);
  if (PLAIN_NAME.test(written)) return written;
  // What follows `:~:` is a text fragment.
  const fragment = percentDecode(written.trimEnd().replace(/:~:.*/s, ''));
  return NAMES_NO_PLACE.test(fragment) ? null : fragment;
}

/** It looks behind for the space, since a search that starts with letters is quicker. */
const ID = /[iI][dD]\s*=(?<=[\s"']..\s*=)\s*(?:"([^"]*)"|'([^']*)'|([^\s>]+))/g;

/** A script's strings may hold markup that it adds only after a click. A false match can only hide a fault. */
export function idsInText(text: string): string[] {
  return Array.from(text.matchAll(ID), (match) => decodeHTMLAttribute(match[1] ?? match[2] ?? match[3] ?? ''));
}

const HASH_BYTES = 3;

export const hashOfPlace = (name: string): number => hashBetween(name, 0, name.length);

/** FNV-1a, cut to 24 bits. Among 1,000 places, one missing fragment in 17,000 is taken to exist. */
function hashBetween(text: string, start: number, end: number): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = start; at < end; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return (hash ^ (hash >>> 24)) & 0xffffff;
}

/** Four characters for each place. */
function packPlaces(places: ReadonlySet<number>): string {
  const bytes = Buffer.allocUnsafe(places.size * HASH_BYTES);
  let offset = 0;
  for (const hash of places) offset = bytes.writeUIntBE(hash, offset, HASH_BYTES);
  return bytes.toString('base64');
}

export function unpackPlaces(packed: string): number[] {
  const bytes = Buffer.from(packed, 'base64');
  return Array.from({ length: bytes.length / HASH_BYTES }, (_, at) => bytes.readUIntBE(at * HASH_BYTES, HASH_BYTES));
}

/** No place's name holds one. */
const NAME_SEPARATOR = '&';

export const namesIn = ({ names }: LinkedPlaces): string[] => names.split(NAME_SEPARATOR);

/** `hashOfPlace` of each, without a string being made for it. */
export function forEachHash({ names }: LinkedPlaces, use: (hash: number) => void): void {
  for (let start = 0, end = 0; start < names.length; start = end + 1) {
    end = names.indexOf(NAME_SEPARATOR, start);
    if (end < 0) end = names.length;
    use(hashBetween(names, start, end));
  }
}

interface Anchors {
  readonly anchors: readonly { readonly fragment: string | null }[];
  readonly placeNames: readonly string[];
}

/** `urls` has each anchor's target. */
export function fragmentsOf(
  { anchors, placeNames }: Anchors,
  urls: readonly (string | null)[],
  pageUrl: string,
): Fragments {
  const places = new Set(placeNames.map((name) => hashOfPlace(percentDecode(name))));
  const linked = new Map<string, Set<string>>();
  anchors.forEach(({ fragment }, index) => {
    const url = fragment && urls[index];
    // Most fragments are of a page's own table of contents, and need not be stored.
    if (!url || (url === pageUrl && places.has(hashOfPlace(fragment)))) return;
    if (!linked.get(url)?.add(fragment)) linked.set(url, new Set([fragment]));
  });
  return {
    places: packPlaces(places),
    linked: Array.from(linked, ([url, names]) => ({ url, names: [...names].join(NAME_SEPARATOR) })),
  };
}
