// A page's segment: the first of the config's that matches, or else an inferred URL pattern.

import type { CrawlConfig } from '../../model/config.ts';
import { configuredSegments } from '../../model/configured-segments.ts';
import { sharedWords } from '../compact/column.ts';
import { inferredSegmentOf, inferSegments } from './infer.ts';

export interface Segments {
  readonly names: readonly string[];
  /** By URL id: a place in `names`. */
  readonly numbers: Uint32Array;
}

/** The segment of all that is no page. */
const ASSETS = 'assets';

/** Enough to show any pattern that a thousandth of a site has. */
const SAMPLE_URLS = 20_000;

/** `pages` are ids below `count`, in the order of their URLs. */
export function assignSegments(
  config: CrawlConfig['segments'],
  count: number,
  pages: Uint32Array,
  urlAt: (id: number) => string,
): Segments {
  const [places, numbers] = [new Map([[ASSETS, 0]]), sharedWords(count)];
  function assign(id: number, name: string): void {
    if (!places.has(name)) places.set(name, places.size);
    numbers[id] = places.get(name) as number;
  }

  const configured = configuredSegments(config);
  const others = pages.filter((id) => {
    const name = configured(urlAt(id));
    if (name) assign(id, name);
    return !name;
  });
  const step = Math.ceil(others.length / SAMPLE_URLS);
  const sample = others.filter((_, place) => place % step === 0);
  const inferred = inferSegments(Array.from(sample, urlAt));
  for (const id of others) assign(id, inferredSegmentOf(inferred, urlAt(id)));
  return { names: [...places.keys()], numbers };
}
