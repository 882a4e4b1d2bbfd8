// Gathers the fragments that links ask for, and has the batches of their targets searched. See `fragments.ts`.
import { pMapIterable } from 'p-map';
import type { StoredCrawl } from '../../store/stored-crawl.ts';
import { Column, sharedBytes } from '../compact/column.ts';
import { Numbering, type Numbers, numberOfHash } from '../compact/numbering.ts';
import type { Workers } from '../tasks.ts';
import { type findPlaces, type MissingFragments, pairWord } from './fragments.ts';
import type { Surveyed } from './survey.ts';

export interface WantedFragments {
  readonly targets: Numbers;
  readonly pairs: Numbers;
  readonly targetOfPair: Uint32Array;
}

type Places = Awaited<ReturnType<typeof findPlaces>>;

export class LinkedFragments {
  readonly #targets = new Numbering();
  readonly #pairs = new Numbering();
  readonly #targetOfPair = new Column();

  /** Takes what `addLinkedFragments` added. */
  add(words: Int32Array): void {
    for (let at = 0; at < words.length; at += 3) {
      const [low, high, place] = [words[at], words[at + 1], words[at + 2]] as [number, number, number];
      this.#targetOfPair.set(this.#pairs.addHash(pairWord(low, place), high), this.#targets.addHash(low, high));
    }
  }

  /** Empties it. */
  finish(): WantedFragments {
    return { targets: this.#targets.finish(), pairs: this.#pairs.finish(), targetOfPair: this.#targetOfPair.finish() };
  }
}

export function searchBatches(
  crawl: StoredCrawl,
  batches: readonly number[],
  { targets, pairs }: WantedFragments,
  workers: Workers,
): AsyncIterable<Places> {
  const find = (batch: number): Promise<Places> => workers.run('places', crawl, crawl.blobs, { batch, targets, pairs });
  return pMapIterable(batches, find, { concurrency: 2 * workers.count });
}

export async function findMissing(
  { targets, pairs, targetOfPair }: WantedFragments,
  places: AsyncIterable<Places>,
): Promise<MissingFragments> {
  const [wasSeen, isMissing] = [new Uint8Array(targets.hashes.length / 2), sharedBytes(targetOfPair.length).fill(1)];
  for await (const { seen, found } of places) {
    for (const target of seen) wasSeen[target] = 1;
    for (const pair of found) isMissing[pair] = 0;
  }
  for (let pair = 0; pair < isMissing.length; pair++) if (!wasSeen[targetOfPair[pair] as number]) isMissing[pair] = 0;
  return { pairs, isMissing };
}

export function batchesHolding(
  { hashes }: Numbers,
  batches: readonly number[],
  { ids, records, firstRecords }: Surveyed,
): number[] {
  const held = new Column();
  for (let at = 0; at < hashes.length; at += 2)
    held.push(records[numberOfHash(ids, hashes[at] as number, hashes[at + 1] as number)] ?? 0);
  // Records are numbered in the order of their batches.
  const sorted = held.finish().sort();
  let next = 0;
  return batches.filter((batch, place) => {
    while ((sorted[next] ?? Infinity) < (firstRecords[batch] as number)) next++;
    return (sorted[next] ?? Infinity) < (firstRecords[batches[place + 1] ?? -1] ?? Infinity);
  });
}
