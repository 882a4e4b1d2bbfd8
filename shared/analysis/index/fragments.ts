// Which of the fragments that links name do not exist. Holding every page's ids would outweigh the whole index, so the
// first pass notes only what links ask for, and then the batches that hold their targets are read again.
import { missedScripts } from '../../audits/scripts.ts';
import { forEachHash, hashOfPlace, unpackPlaces } from '../../formats/html/fragments.ts';
import type { Plan } from '../../model/plan.ts';
import type { UrlRecord } from '../../model/records.ts';
import { signalsOf } from '../../model/signals.ts';
import type { Blobs } from '../../store/blobs.ts';
import { batchOf, type StoredCrawl } from '../../store/stored-crawl.ts';
import { hashInto, NOT_FOUND, type Numbers, numberOf, numberOfHash } from '../compact/numbering.ts';
import { urlResultOf } from './url-result.ts';

/** A pair is a URL and a place in it. */
export interface MissingFragments {
  readonly pairs: Numbers;
  readonly isMissing: Uint8Array;
}

const urlHash = new Int32Array(2);

/** The first word of a pair's hash. The second is its URL's. */
export const pairWord = (urlWord: number, place: number): number => urlWord ^ Math.imul(place + 1, 0x9e3779b1);

/** Gives each place's pair, or `NOT_FOUND`. */
function pairsAt(pairs: Numbers, url: string, places: readonly number[]): number[] {
  hashInto(urlHash, 0, url);
  return places.map((place) => numberOfHash(pairs, pairWord(urlHash[0] as number, place), urlHash[1] as number));
}

export function lacksFragment({ pairs, isMissing }: MissingFragments, url: string, name: string): boolean {
  return pairsAt(pairs, url, [hashOfPlace(name)]).some((pair) => isMissing[pair] === 1);
}

/** Three words for each fragment that a page links to: two of its URL's hash, and its own. */
export function addLinkedFragments(words: number[], record: UrlRecord, isInScope: (url: string) => boolean): void {
  const facts = record.outcome === 'fetched' ? (record.render?.facts ?? record.raw) : undefined;
  const add = (hash: number): number => words.push(urlHash[0] as number, urlHash[1] as number, hash);
  for (const places of facts?.fragments?.linked ?? []) {
    if (!isInScope(places.url)) continue;
    hashInto(urlHash, 0, places.url);
    forEachHash(places, add);
  }
}

/** Null unless the page was seen whole: a script that did not run, or did not end, may add any id. */
function placesOf(record: UrlRecord, plan: Plan, batch: number): number[] | null {
  if (record.outcome !== 'fetched' || !record.raw?.fragments) return null;
  const { truncated, redirect, mayHideLinks } = urlResultOf(
    record,
    signalsOf(record.url, record, plan, record.agent),
    batch,
  );
  const wasBlocked = record.render?.resources.some(
    ({ type, outcome }) => outcome === 'blocked' && ['script', 'xhr'].includes(type),
  );
  if (truncated || redirect || mayHideLinks || wasBlocked || missedScripts(record)) return null;
  // A link that works on either device is not broken.
  const views = [record, record.counterpart].flatMap((view) =>
    view?.outcome === 'fetched' ? [view.raw, view.render?.facts] : [],
  );
  return views.flatMap((facts) => unpackPlaces(facts?.fragments?.places ?? ''));
}

interface Wanted {
  readonly batch: number;
  readonly targets: Numbers;
  readonly pairs: Numbers;
}

/** A task. Gives the targets in one batch that were seen whole, and the pairs that exist in them. */
export async function findPlaces(
  crawl: StoredCrawl,
  _out: Blobs,
  { batch, targets, pairs }: Wanted,
): Promise<{ seen: number[]; found: number[] }> {
  const [seen, found] = [[] as number[], [] as number[]];
  for (const record of (await batchOf(crawl, batch)).records) {
    const target = numberOf(targets, record.url);
    const places = target !== NOT_FOUND && placesOf(record, crawl.plan, batch);
    if (!places) continue;
    seen.push(target);
    for (const pair of pairsAt(pairs, record.url, places)) if (pair !== NOT_FOUND) found.push(pair);
  }
  return { seen, found };
}
