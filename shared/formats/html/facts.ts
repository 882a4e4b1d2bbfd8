// What one HTML document says. Raw and rendered HTML give the same shape. Every URL has passed `resolveUrl`.
import type { HreflangFault } from '../../googlebot/hreflang.ts';
import type { RichResults } from '../structured-data/rich-results.ts';

/** The landmark that a link stands in, by its element or its ARIA role. `content` is everywhere else. */
export type LinkPosition = 'content' | 'navigation' | 'header' | 'footer' | 'aside';

/** Of a page's links to one URL, the first in the content speaks for all, or else the first. */
export interface Link {
  readonly url: string;
  /** Anchor text, else the title attribute, else an image's alt. Clipped. */
  readonly text: string;
  /** Every link to this URL on the page is `nofollow`, `ugc` or `sponsored`. */
  readonly nofollow?: true;
  /** Missing in a crawl of format 1 that has lost the page's bytes. */
  readonly position?: LinkPosition;
}

export interface PageResource {
  readonly url: string;
  readonly type: 'stylesheet' | 'script' | 'image' | 'video' | 'frame';
  /** For `<img>`. Null when the attribute is missing, unless the image is decoration or a tracking pixel. */
  readonly alt?: string | null;
}

export interface StructuredData {
  readonly format: 'json-ld' | 'microdata' | 'rdfa';
  /** Top-level types, those in `@graph` too, without the schema.org prefix. */
  readonly types: readonly string[];
  readonly error: string | null;
}

export interface LinkedPlaces {
  readonly url: string;
  /** For `namesIn`. An index page has thousands, and one string is much quicker to store and to read. */
  readonly names: string;
}

export interface Fragments {
  /** The page's ids and `<a name>`s, as packed hashes. See `fragments.ts`. */
  readonly places: string;
  /** The fragments that its links name, but for those of its own that exist. */
  readonly linked: readonly LinkedPlaces[];
}

export interface Hreflang {
  readonly lang: string;
  readonly url: string;
  /** How the link breaks Google's rules, apart from its language. */
  readonly fault?: HreflangFault;
}

/** The main text: `<main>` where there is one, else the body without navigation, header, footer and asides. */
export interface TextSummary {
  readonly words: number;
  /** 16 hex digits. Equal for equal text. */
  readonly hash: string;
  /** Equal for text that differs only in numbers, punctuation and link text. An older crawl without WARC files lacks it. */
  readonly proseHash?: number;
  /** MinHash of the text without its numbers: 32 values of 3 characters each. See `sketch.ts`. */
  readonly sketch: string;
  /** The same for the text outside links, where links are most of the page: a large menu makes all pages look alike. */
  readonly proseSketch?: string;
  /** The same for long paragraphs, where they are most of the text: a copied article has other tags and neighbours. */
  readonly paragraphSketch?: string;
  /** It is mostly links or teasers for other pages, as a category or an archive is. */
  readonly isList?: true;
  readonly chars: number;
  /** The first 200 characters. */
  readonly excerpt: string;
}

export interface PageFacts {
  readonly title: string | null;
  readonly description: string | null;
  readonly lang: string | null;
  readonly viewport: string | null;
  readonly headings: readonly { readonly level: number; readonly text: string }[];
  /** One for each URL, in document order. */
  readonly links: readonly Link[];
  /** Samples of what looks like a link and is none to Google: `javascript:`, `#/route`, `routerLink`. */
  readonly uncrawlableLinks: readonly string[];
  readonly resources: readonly PageResource[];
  readonly canonicals: readonly { readonly url: string; readonly inHead: boolean }[];
  readonly hreflang: readonly (Hreflang & { readonly inHead: boolean })[];
  /** The m-dot version that `<link rel="alternate" media>` names. */
  readonly mobileAlternate: string | null;
  /** The RSS, Atom and JSON feeds that `<link rel="alternate">` names. */
  readonly feeds?: readonly string[];
  /** Meta tags named `robots` or after a Google crawler, from head and body. Names are in lower case. */
  readonly robotsMeta: readonly { readonly name: string; readonly content: string }[];
  readonly refresh: { readonly url: string; readonly delaySeconds: number; readonly inNoscript: boolean } | null;
  readonly structuredData: readonly StructuredData[];
  /** For a page with structured data. An older crawl without WARC files lacks it. */
  readonly richResults?: RichResults;
  /** An older crawl without WARC files lacks it. */
  readonly fragments?: Fragments;
  /** From the head only, so that a tag in a visitor's comment verifies nothing. */
  readonly siteVerification: readonly string[];
  /** The element, or `#text`, that ended the head before `</head>` did. */
  readonly headEndedBy: string | null;
  /** Whether a browser could change anything: an executable script, an event handler or a frame. */
  readonly scriptable: boolean;
  readonly text: TextSummary;
  /** The length of all its text, main or not. */
  readonly pageChars: number;
  /** All of the body's text, block by block. Only when asked for, to compare two views of a page. */
  readonly blocks?: readonly string[];
}

export interface LostTag {
  readonly kind: 'robots' | 'refresh' | 'title' | 'description' | 'hreflang' | PageResource['type'];
  readonly value: string;
}

/** What lies past the byte cap, and so does not exist for Google. */
export interface PastCut {
  /** Bytes read past the cut. */
  readonly bytes: number;
  /** False when the page goes on beyond what was read. */
  readonly complete: boolean;
  readonly linkCount: number;
  /** Those that appear only past the cut. Format 1 kept the first hundred. */
  readonly links: readonly string[];
  readonly structuredData: readonly string[];
  readonly canonical: string | null;
  readonly words: number;
  /** This and the rest are missing in format 1, and cannot be extracted again: the lost bytes are never stored. */
  readonly firstWords?: string;
  readonly headings?: PageFacts['headings'];
  readonly tags?: readonly LostTag[];
}
