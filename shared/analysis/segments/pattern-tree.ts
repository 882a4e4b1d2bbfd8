// Finds which parts of a site's URLs name a kind of page, and which only name one page of that kind.
import { isIdentifier, isYear, stemOf } from '../../model/url-parts.ts';

type Parts = readonly string[];

/** Plain data, so that any worker can be handed it. */
export interface PatternTree {
  /** Of the URLs that go no deeper in the tree. */
  readonly pattern: string;
  readonly named: ReadonlyMap<string, PatternTree>;
  /** For any other part. */
  readonly other?: PatternTree;
}

interface Place {
  readonly depth: number;
  /** The parts above it, with `*` for those that vary. */
  readonly prefix: string;
  readonly pattern: string;
}

export interface Sizes {
  /** Of the whole site. */
  readonly urls: number;
  /** The fewest URLs for which a first folder gets a pattern. */
  readonly firstFolder: number;
  /** The same for anything else. */
  readonly deeper: number;
}

const MAX_DEPTH = 6;
/** More subfolders than these are things of one kind, such as brands or users. */
const MAX_SUBFOLDERS = 12;
/** Among such subfolders, or below one, a name must have this share of the URLs to count. */
const LARGE_SHARE = 0.15;
/** A site with this share of its URLs in one folder is flat, and only its file names can tell its pages apart. */
const FLAT_SHARE = 0.9;
const MIN_URLS_PER_STEM = 10;
const YEARS = '/20*';

export function patternTreeOf(urls: readonly Parts[], sizes: Sizes): PatternTree {
  function grow(all: readonly Parts[], place: Place): PatternTree {
    const { depth, prefix, pattern } = place;
    const below = all.filter(({ length }) => length > depth && depth < MAX_DEPTH);
    const groups = Map.groupBy(below, (parts) => keyOf(parts[depth] as string, depth));
    const named = new Map<string, PatternTree>();
    for (const name of namesAmong(groups, place, below.length, sizes)) {
      const group = groups.get(name) as Parts[];
      const start = prefix + name;
      named.set(name, grow(group, { depth: depth + 1, prefix: start, pattern: start + endOf(name, group, depth) }));
      groups.delete(name);
    }

    const rest = [...groups.values()].flat();
    const files = rest.filter(({ length }) => length === depth + 1);
    if (files.length >= FLAT_SHARE * sizes.urls)
      for (const stem of stemsOf(files, depth, sizes))
        named.set(stem, { pattern: `${prefix}${stem}*`, named: new Map() });

    const inFolders = rest.filter((parts) => parts[depth + 1]?.startsWith('/'));
    const other = inFolders.length > 0 && grow(inFolders, { depth: depth + 1, prefix: `${prefix}/*`, pattern });
    return other && (other.named.size > 0 || other.other) ? { pattern, named, other } : { pattern, named };
  }
  return grow(urls, { depth: 0, prefix: '', pattern: '/*' });
}

export function patternOf(root: PatternTree, parts: Parts): string {
  let tree = root;
  for (const [depth, part] of parts.entries()) {
    const next = tree.named.get(keyOf(part, depth)) ?? tree.named.get(stemOf(part) ?? part) ?? tree.other;
    if (!next) break;
    tree = next;
  }
  return tree.pattern;
}

/** Posts that are filed by date have no other folder to tell them from the site's pages. */
const keyOf = (part: string, depth: number): string => (depth === 0 && isYear(part) ? YEARS : part);

function endOf(name: string, group: readonly Parts[], depth: number): string {
  if (!name.startsWith('/')) return '*';
  if (group.some((parts) => parts[depth + 1]?.startsWith('/'))) return '/*';
  return group.some(({ length }) => length > depth + 1) ? '?*' : '';
}

function namesAmong(
  groups: ReadonlyMap<string, Parts[]>,
  { depth, prefix }: Place,
  urls: number,
  sizes: Sizes,
): string[] {
  const isLarge = (group: readonly Parts[]): boolean => group.length >= LARGE_SHARE * urls;
  const nextParts = countNextParts(groups, depth);

  function namesKind(name: string, group: readonly Parts[]): boolean {
    if (isIdentifier(name)) return false;
    // The `/reviews` of `/product/*/reviews`, which follows many products.
    if (prefix.endsWith('/*')) return group.length >= sizes.deeper && isLarge(group) && recurs(group, depth);
    if (!name.startsWith('/')) return group.length >= sizes.deeper;
    const inside = group.filter(({ length }) => length > depth + 1);
    const isFirstFolder = depth === 0 && inside.some((parts) => parts[1]?.startsWith('/'));
    if (inside.length < (isFirstFolder ? sizes.firstFolder : sizes.deeper)) return false;
    // `/shoes/p/1` and `/hats/p/2` are of one kind, since what follows is the same.
    const mirrored = inside.filter((parts) => (nextParts.get(nextPartOf(parts, depth)) ?? 0) > 1);
    return mirrored.length <= inside.length / 2;
  }

  const kinds = [...groups].filter(([name, group]) => namesKind(name, group));
  const folders = [...groups.values()].filter(({ length }) => length > 1).length;
  const isCrowded = depth > 0 && folders > MAX_SUBFOLDERS;
  return kinds.filter(([, group]) => !isCrowded || isLarge(group)).map(([name]) => name);
}

const recurs = (group: readonly Parts[], depth: number): boolean =>
  new Set(group.map((parts) => parts.slice(0, depth).join())).size > 1;

/** Where it could show two folders to be alike. `/tag/tea` and `/category/tea` do not. */
function nextPartOf(parts: Parts, depth: number): string | undefined {
  const next = parts[depth + 1];
  return next?.startsWith('/') && !isIdentifier(next) && parts.length > 2 ? next : undefined;
}

/** In how many of the groups each next part occurs. */
function countNextParts(groups: ReadonlyMap<string, Parts[]>, depth: number): Map<string | undefined, number> {
  const counts = new Map<string | undefined, number>();
  for (const group of groups.values())
    for (const next of new Set(group.map((parts) => nextPartOf(parts, depth))))
      if (next) counts.set(next, (counts.get(next) ?? 0) + 1);
  return counts;
}

function stemsOf(files: readonly Parts[], depth: number, sizes: Sizes): string[] {
  const groups = Map.groupBy(files, (parts) => stemOf(parts[depth] as string));
  const fewest = Math.max(MIN_URLS_PER_STEM, sizes.deeper);
  return [...groups].flatMap(([stem, { length }]) => (stem && length >= fewest ? stem : []));
}
