// Names a site's kinds of page by their URL patterns, where the config does not.

import { partsOf, splitPath, type UrlParts } from '../../model/url-parts.ts';
import { type PatternTree, patternOf, patternTreeOf } from './pattern-tree.ts';

/** Plain data, so that any worker can be handed it. */
export interface InferredSegments {
  /** The hosts that are large enough for patterns of their own. */
  readonly hosts: ReadonlyMap<string, HostPatterns>;
}

interface HostPatterns {
  readonly hasLocales: boolean;
  readonly tree: PatternTree;
  /** Each pattern's name, which adds the host and the locale. */
  readonly names: ReadonlyMap<string, string>;
}

/** A reader can take in no more, and summary.json can list them all. */
export const MAX_INFERRED_SEGMENTS = 50;
const MIN_URLS = 5;
const MIN_SHARE = 0.005;
const HOME = '/';
const OTHER = '/*';

/** Takes the pages' URLs, or an even sample of them. The same URLs give the same patterns, in any order. */
export function inferSegments(urls: readonly string[]): InferredSegments {
  const byHost = [...Map.groupBy(urls.map(partsOf), ({ host }) => host)].sort(
    ([hostA, a], [hostB, b]) => b.length - a.length || (hostA < hostB ? -1 : 1),
  );
  for (let fewest = 1; ; fewest *= 2) {
    const hosts = new Map<string, HostPatterns>();
    for (const [host, pages] of byHost)
      if (pages.length >= fewest) hosts.set(host, patternsOf(pages, hosts.size === 0 ? '' : host, fewest));
    const names = new Set([OTHER, ...hosts.values().flatMap(({ names }) => names.values())]);
    if (names.size <= MAX_INFERRED_SEGMENTS) return { hosts };
  }
}

export function inferredSegmentOf({ hosts }: InferredSegments, url: string): string {
  const page = partsOf(url);
  const host = hosts.get(page.host);
  if (!host) return OTHER;
  return host.names.get(patternIn(host.tree, pathParts(page, host.hasLocales))) ?? OTHER;
}

const pathParts = ({ locale, parts }: UrlParts, hasLocales: boolean): readonly string[] =>
  hasLocales || !locale ? parts : [...splitPath(locale), ...parts];

const patternIn = (tree: PatternTree, parts: readonly string[]): string =>
  parts.length === 0 ? HOME : patternOf(tree, parts);

function patternsOf(pages: readonly UrlParts[], hostName: string, fewest: number): HostPatterns {
  const hasLocales = showsLocales(pages);
  const paths = pages.map((page) => pathParts(page, hasLocales));
  const deeper = Math.max(MIN_URLS, MIN_SHARE * pages.length, fewest);
  const tree = patternTreeOf(paths, { urls: pages.length, firstFolder: fewest, deeper });

  const names = new Map<string, string>();
  for (const [pattern, group] of Map.groupBy(pages, (_, index) => patternIn(tree, paths[index] as string[]))) {
    const localised = hasLocales ? group.filter(({ locale }) => locale).length : 0;
    const start = localised === group.length ? '/*' : localised > 0 && pattern !== HOME && pattern !== OTHER ? '*' : '';
    names.set(pattern, hostName + start + (pattern.startsWith('?') ? `/${pattern}` : pattern));
  }
  return { hasLocales, tree, names };
}

/** One folder of two letters, such as `/go/`, is no locale, unless it repeats what the site has without it. */
function showsLocales(pages: readonly UrlParts[]): boolean {
  const localised = pages.filter(({ locale }) => locale);
  if (new Set(localised.map(({ locale }) => locale)).size > 1) return true;
  const firstParts = new Set(pages.flatMap(({ locale, parts }) => (locale ? [] : parts.slice(0, 1))));
  return localised.some(({ parts: [first] }) => first && firstParts.has(first));
}
