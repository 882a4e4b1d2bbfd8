// Links as three strings. These are stored, read and copied between threads several times as fast as JSON objects are.
import type { Link, LinkPosition } from './facts.ts';

export interface LinkColumns {
  readonly urls: string;
  readonly texts: string;
  /** A letter for each link's position, in upper case for nofollow. */
  readonly kinds: string;
}

/** A URL holds no white space, and a link's text none but single spaces. */
const SEPARATOR = '\t';

/** Stored legs depend on this order. */
const POSITIONS: readonly (LinkPosition | undefined)[] = [
  undefined,
  'content',
  'navigation',
  'header',
  'footer',
  'aside',
];
const [FOLLOWED, NOT_FOLLOWED] = [0x61, 0x41];

export function columnsOf(links: readonly Link[]): LinkColumns {
  const kinds = Buffer.allocUnsafe(links.length);
  links.forEach(({ nofollow, position }, index) => {
    kinds[index] = (nofollow ? NOT_FOLLOWED : FOLLOWED) + POSITIONS.indexOf(position);
  });
  return {
    urls: links.map(({ url }) => url).join(SEPARATOR),
    texts: links.map(({ text }) => text).join(SEPARATOR),
    kinds: kinds.toString('latin1'),
  };
}

export function linksOf(columns: LinkColumns): Link[] {
  const { kinds } = columns;
  const urls = columns.urls.split(SEPARATOR, kinds.length);
  const texts = columns.texts.split(SEPARATOR, kinds.length);
  return urls.map((url, index) => {
    const kind = kinds.charCodeAt(index);
    const nofollow = kind < FOLLOWED || undefined;
    return {
      url,
      text: texts[index] as string,
      nofollow,
      position: POSITIONS[kind - (nofollow ? NOT_FOLLOWED : FOLLOWED)],
    };
  });
}
