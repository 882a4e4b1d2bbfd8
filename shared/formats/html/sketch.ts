// One-permutation MinHash over runs of three words: a run's hash picks one slot, and each slot keeps its least hash.
// Two texts agree in a slot about as often as a run from either is in both.

const SLOTS = 32;
const SLOT_CHARS = 3;
const EMPTY = 0x7fffffff;
/** Titles, bylines, tags and links to other posts are shorter. */
const MIN_PARAGRAPH_WORDS = 25;
const LINE_FEED = 0x0a;

const LETTER = 1;
const DIGIT = 2;
const GAP = 4;
/** Scripts written without spaces: each character counts as a word. */
const UNSPACED = 8;

/** The class of each UTF-16 unit, filled in as it is first met. */
const classes = new Uint8Array(0x10000);

const UNSPACED_LETTER = /(?=\p{L})[\p{sc=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Mymr}]/u;

function classify(code: number): number {
  const character = String.fromCharCode(code);
  let kind = GAP;
  if (/\p{N}/u.test(character)) kind = DIGIT;
  else if (UNSPACED_LETTER.test(character)) kind = UNSPACED;
  else if (/[\p{L}\p{M}'’\u00ad]/u.test(character)) kind = LETTER;
  classes[code] = kind;
  return kind;
}

/** A part of a page's text. */
export interface Range {
  readonly start: number;
  readonly end: number;
}

interface Sketches {
  readonly words: number;
  readonly sketch: string;
  /** Of the long lines alone, where they hold most of the words. */
  readonly paragraphSketch: string | undefined;
  /** Of the words outside `links`, without their digits. */
  readonly proseHash: number;
}

const least = new Int32Array(SLOTS);
const leastInParagraphs = new Int32Array(SLOTS);
/** The runs of a line, until it is long enough to be a paragraph. */
const lineRuns = new Int32Array(MIN_PARAGRAPH_WORDS);

/**
 * Counts and sketches the words in `ranges` of UTF-16 `units`. Words with digits stay out of the sketch, so that dates and
 * prices do. Both lists are in order.
 */
export function sketchText(units: Uint16Array, ranges: readonly Range[], links: readonly Range[] = []): Sketches {
  least.fill(EMPTY);
  leastInParagraphs.fill(EMPTY);
  const { words, paragraphWords, proseHash } = fillSlots(units, ranges, links);
  const paragraphSketch = paragraphWords * 2 > words ? encode(leastInParagraphs) : undefined;
  return { words, sketch: encode(least), paragraphSketch, proseHash };
}

const FNV_PRIME = 0x01000193;

/** One loop does it all, because it runs for every character of a crawl. */
function fillSlots(
  units: Uint16Array,
  ranges: readonly Range[],
  links: readonly Range[],
): { words: number; paragraphWords: number; proseHash: number } {
  let words = 0;
  let paragraphWords = 0;
  let proseHash = 0;
  let runsInLine = 0;
  let word = 0;
  let kindsInWord = 0;
  let oneBack = 0;
  let twoBack = 0;
  let link = 0;
  const kinds = classes;
  for (const { start, end } of ranges) {
    // A range ends its last word and line.
    for (let index = start; index <= end; index++) {
      if (kindsInWord === LETTER) {
        for (; index < end && kinds[units[index] as number] === LETTER; index++)
          word = Math.imul(word ^ (units[index] as number), FNV_PRIME);
      }
      const code = index < end ? (units[index] as number) : LINE_FEED;
      const kind = kinds[code] || classify(code);
      if ((kind | kindsInWord) >= GAP && kindsInWord !== 0) {
        words++;
        while (link < links.length && (links[link] as Range).end < index) link++;
        const isLinkText = link < links.length && (links[link] as Range).start < index;
        if (word !== 0 && !isLinkText) proseHash = Math.imul(proseHash ^ word, FNV_PRIME) ^ (proseHash >>> 16);
        if (!(kindsInWord & DIGIT)) {
          const run = mix((word + Math.imul(oneBack, 31) + Math.imul(twoBack, 961)) | 0);
          keepLeast(least, run);
          if (runsInLine < MIN_PARAGRAPH_WORDS) lineRuns[runsInLine] = run;
          else keepLeast(leastInParagraphs, run);
          runsInLine++;
          twoBack = oneBack;
          oneBack = word;
        }
        word = kindsInWord = 0;
      }
      if (kind !== GAP) {
        if (kind !== DIGIT) word = Math.imul(word ^ code, FNV_PRIME);
        kindsInWord |= kind;
      } else if (code === LINE_FEED) {
        if (runsInLine >= MIN_PARAGRAPH_WORDS) {
          // The first two runs reach back into the line before.
          for (let at = 2; at < MIN_PARAGRAPH_WORDS; at++) keepLeast(leastInParagraphs, lineRuns[at] as number);
          paragraphWords += runsInLine;
        }
        runsInLine = 0;
      }
    }
  }
  return { words, paragraphWords, proseHash };
}

function keepLeast(slots: Int32Array, run: number): void {
  const slot = run & (SLOTS - 1);
  if (run >>> 5 < (slots[slot] as number)) slots[slot] = run >>> 5;
}

const DIGITS = Buffer.from('0123456789abcdefghijklmnopqrstuvwxyz');
const encoded = Buffer.alloc(SLOTS * SLOT_CHARS);

/** A short text leaves slots empty. Each borrows from the first full one on a path that is the same for every text. */
function encode(slots: Int32Array): string {
  const hasWords = slots.some((value) => value !== EMPTY);
  for (let slot = 0; slot < SLOTS; slot++) {
    let source = slot;
    for (let step = 1; hasWords && slots[source] === EMPTY; step++) source = mix(step * SLOTS + slot) & (SLOTS - 1);
    // Its last digits in base 36.
    for (let at = SLOT_CHARS - 1, rest = slots[source] as number; at >= 0; at--, rest = (rest / DIGITS.length) | 0)
      encoded[slot * SLOT_CHARS + at] = DIGITS[rest % DIGITS.length] as number;
  }
  return encoded.toString('latin1');
}

/** MurmurHash3's finaliser. */
function mix(value: number): number {
  const once = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** From 0 to 1: an estimate of the share of word runs that two texts have in common. */
export function similarity(a: string, b: string): number {
  let equal = 0;
  for (let at = 0; at < a.length; at += SLOT_CHARS) if (b.startsWith(a.slice(at, at + SLOT_CHARS), at)) equal++;
  return equal / SLOTS;
}

export function bandOf(sketch: string, band: number, bandCount: number): string {
  const startOf = (index: number): number => Math.floor((index * SLOTS) / bandCount) * SLOT_CHARS;
  return sketch.slice(startOf(band), startOf(band + 1));
}

/** Look-up keys. Two sketches that differ in fewer than `bandCount` slots have at least one in common. */
export function bandsOf(sketch: string, bandCount: number): string[] {
  return Array.from({ length: bandCount }, (_, band) => `${band}:${bandOf(sketch, band, bandCount)}`);
}
