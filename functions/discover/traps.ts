// Tells endless URL spaces from large sites whose pages look alike. Our approximation; docs/crawling.md has it for users.
//
// Only a suspect is ever cut: a URL that is linked only from look-alike pages, or only as a facet. Each suspect belongs
// to a section of the site, and moves that section's two counts when it has been fetched and leads to new URLs:
//
//   proofs      It is a copy, its path repeats, or its date has run away. At the limit the section is a trap.
//   lookAlikes  It shares most of its text with an earlier page. At the allowance the crawl gives the section up.
//
// A suspect that is not of that kind lowers the count, so list pages that are alike but lead to real ones go on.

import { crc32 } from 'node:zlib';
import type { PageFacts } from '../../shared/formats/html/facts.ts';
import { bandsOf } from '../../shared/formats/html/sketch.ts';
import { originOf } from '../../shared/googlebot/url.ts';
import type { Entry, TrapCounts } from '../../shared/model/batch.ts';
import type { Plan } from '../../shared/model/plan.ts';
import { LOOK_ALIKE_ALLOWANCE } from '../../shared/model/policy.ts';
import type { CrawlState } from '../../shared/pipeline/state.ts';
import { dateOf, hasRepeatingPath } from './endless-urls.ts';
import { facetsAmong, hasSeveralParameters } from './facets.ts';
import type { Seen, StringSet } from './seen.ts';

const PROOFS_OF_A_TRAP = 100;
/** How many suspects that count are outweighed by one that does not. */
const CREDIT = 5;
/** With four bands, pages that share nine tenths of their text usually share a band. */
const BANDS = 4;
/**
 * A page's text takes up to nine fingerprints, which for millions of pages would outgrow discover. So past this many,
 * only one new text in `SAMPLE_STEP` is remembered. A trap has pages enough to be among them.
 */
const SAMPLE_FROM_FINGERPRINTS = 3_000_000;
const SAMPLE_STEP = 32;
const MAX_SECTIONS = 100;
const MAX_SECTION_LENGTH = 300;
/** Makes a path into the name of its facets' section, which reads as a pattern for them. */
const FACETS_SUFFIX = '?*&';

type State = Pick<CrawlState, 'trapCounts' | 'traps'>;
type Needs = Readonly<{
  plan: Plan;
  seen: Pick<Seen, 'textBands' | 'proseBands' | 'exactTexts' | 'size'>;
  now: number;
}>;

/** What a fetched page is, next to those before it. A `dated` one is a look-alike with a plausible date. */
type Likeness = 'new' | 'look-alike' | 'dated' | 'proof';

const LIKENESS_BY_DATE = { none: 'look-alike', plausible: 'dated', runaway: 'proof' } as const;

const holdsFacets = (section: string): boolean => section.endsWith(FACETS_SUFFIX);

export class Traps {
  readonly #state: State;
  readonly #parts: Needs;

  constructor(state: State, parts: Needs) {
    this.#state = state;
    this.#parts = parts;
  }

  /** Why this entry gets no request, if its section has been cut. */
  cutOf({ suspect }: Pick<Entry, 'suspect'>): 'trap' | 'look-alike' | undefined {
    const counts = suspect === undefined ? undefined : this.#state.trapCounts[suspect];
    if (!counts) return undefined;
    if (counts.proofs >= PROOFS_OF_A_TRAP) return 'trap';
    return counts.lookAlikes >= LOOK_ALIKE_ALLOWANCE ? 'look-alike' : undefined;
  }

  /** The counts of the sections that have been cut. */
  get cutSections(): State['trapCounts'] {
    return Object.fromEntries(Object.entries(this.#state.trapCounts).filter(([suspect]) => this.cutOf({ suspect })));
  }

  /** Takes over an earlier crawl's `cutSections`. Otherwise each recrawl would go further into a known trap. */
  inherit(counts: State['trapCounts']): void {
    if (this.#parts.plan.config.trapCuts) this.#state.trapCounts = counts;
  }

  /** For the report, which names the sections in which links were cut. */
  noteCut(section: string): void {
    if (!this.#state.traps.includes(section)) this.#state.traps.push(section);
  }

  /** Compares a page with the earlier ones, and remembers it for the later ones. */
  observe(url: string, { title, text, resources }: PageFacts): Likeness {
    const { plan, seen, now } = this.#parts;
    if (!plan.config.trapCuts) return 'new';
    // The pages of a gallery may differ in nothing but their picture.
    const pictures = resources.flatMap(({ type, url: picture }) => (type === 'image' ? picture : []));
    const remembers = seen.size < SAMPLE_FROM_FINGERPRINTS || crc32(url) % SAMPLE_STEP === 0;
    const isKnown = (known: StringSet, member: string): boolean => (remembers ? !known.add(member) : known.has(member));
    const sharesBand = (known: StringSet, sketch: string): boolean =>
      bandsOf(sketch, BANDS).filter((band) => isKnown(known, band)).length > 0;
    const isCopy = isKnown(seen.exactTexts, `${text.proseHash ?? text.hash} ${title} ${pictures}`);
    const sharesText = sharesBand(seen.textBands, text.sketch);
    const sharesProse = !text.proseSketch || sharesBand(seen.proseBands, text.proseSketch);
    if (hasRepeatingPath(url)) return 'proof';
    // A page whose links have new texts is new, such as the next page of a catalogue.
    if (!sharesText || !sharesProse) return 'new';
    if (isCopy) return 'proof';
    return LIKENESS_BY_DATE[dateOf(url, title ?? '', now)];
  }

  /** The section of the suspects that are found on this look-alike page. */
  sectionAfter({ url, suspect }: Entry): string {
    // A trap that wanders across sections, as growing paths do, stays charged to the one where it began.
    return suspect && !holdsFacets(suspect) ? suspect : this.#storable(sectionOfUrl(url));
  }

  /** For each of a page's links that looks like a facet, the section that it is a suspect of. */
  facetSections(links: readonly { readonly url: string }[]): Map<string, string> {
    const sections = new Map<string, string>();
    for (const [path, urls] of facetsAmong(links)) {
      const section = this.#storable(path + FACETS_SUFFIX);
      for (const url of urls) sections.set(url, section);
    }
    return sections;
  }

  /** `newUrls` are the suspect's links that the crawl did not know. */
  count(section: string, likeness: Likeness, newUrls: readonly string[]): void {
    const { trapCounts } = this.#state;
    const before = trapCounts[section] ?? { proofs: 0, lookAlikes: 0 };
    // One page can list more facets than are worth fetching, so they count even where they lead nowhere.
    const goesOn = holdsFacets(section) ? newUrls.every(hasSeveralParameters) : newUrls.length > 0;
    const moved = (count: number, applies: boolean): number =>
      applies ? count + Number(goesOn) : Math.max(count - CREDIT, 0);
    const after: TrapCounts = {
      // A calendar's empty past must not outweigh its future.
      proofs: likeness === 'dated' ? before.proofs : moved(before.proofs, likeness === 'proof'),
      lookAlikes: moved(before.lookAlikes, likeness !== 'new'),
    };
    if (after.lookAlikes > 0) trapCounts[section] = after;
    else delete trapCounts[section];
  }

  /** The counts live in the small crawl item. A section that has no room there shares those of its whole origin. */
  #storable(section: string): string {
    const { trapCounts } = this.#state;
    if (section in trapCounts) return section;
    const fits = section.length <= MAX_SECTION_LENGTH && Object.keys(trapCounts).length < MAX_SECTIONS;
    return fits ? section : `${originOf(section)}/*${holdsFacets(section) ? FACETS_SUFFIX : ''}`;
  }
}

/** The first query parameter by name, or else the first folder unless that looks like an id. */
function sectionOfUrl(url: string): string {
  const { origin, pathname, searchParams } = new URL(url);
  const [parameter] = [...searchParams.keys()].sort();
  const [, folder = '', deeper] = pathname.split('/');
  const named = (name: string): string => (/\d/.test(name) || name.length > 40 ? '*' : name);
  return parameter
    ? `${origin}/*?${named(parameter)}=`
    : `${origin}/${named(folder)}${deeper === undefined ? '' : '/*'}`;
}
