import { compilePattern, normalisePattern } from '../googlebot/robots/pattern.ts';
import { pathOf } from '../googlebot/url.ts';
import type { CrawlConfig } from './config.ts';

/** Gives the first of the config's segments that a URL matches. */
export function configuredSegments(segments: CrawlConfig['segments']): (url: string) => string | undefined {
  const tests = Object.entries(segments).flatMap(([name, patterns]) =>
    patterns.map((pattern) => ({
      name,
      isWholeUrl: pattern.startsWith('http'),
      matches: compilePattern(normalisePattern(pattern)),
    })),
  );
  return (url) => tests.find(({ isWholeUrl, matches }) => matches(isWholeUrl ? url : pathOf(url)))?.name;
}
