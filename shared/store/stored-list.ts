import { originOf, upperCaseEscapes } from '../googlebot/url.ts';
import type { ListRow, Plan } from '../model/plan.ts';
import type { Blobs } from './blobs.ts';
import { KEYS } from './layout.ts';
import { readJsonLines, writeJsonLines } from './packing.ts';
import type { LiveUrl } from './stored-crawl.ts';
import { readOlderList } from './upgrade/list.ts';

const ROWS_IN_A_WRITE = 1000;

export function writeList(blobs: Blobs, list: readonly ListRow[]): Promise<void> {
  const groups = Array.from({ length: Math.ceil(list.length / ROWS_IN_A_WRITE) }, (_, index) =>
    list.slice(index * ROWS_IN_A_WRITE, (index + 1) * ROWS_IN_A_WRITE),
  );
  return writeJsonLines(blobs, KEYS.list, groups);
}

/** The rows of a list crawl. They are written once, in the format that the crawl began in. */
function listRows(blobs: Blobs, plan: Plan): AsyncIterable<ListRow> {
  return readOlderList(blobs, plan) ?? readJsonLines(blobs, KEYS.list);
}

export async function readList(blobs: Blobs, plan: Plan): Promise<ListRow[] | undefined> {
  return plan.mode === 'list' ? Array.fromAsync(listRows(blobs, plan)) : undefined;
}

export async function* streamSeeds(blobs: Blobs, plan: Plan): AsyncGenerator<string> {
  if (plan.mode !== 'list') return yield* plan.config.seeds;
  for await (const { url } of listRows(blobs, plan)) yield url;
}

/** The home page of each origin that has a seed. */
export async function readSeedOrigins(blobs: Blobs, plan: Plan): Promise<string[]> {
  const origins = new Set<string>();
  for await (const url of streamSeeds(blobs, plan)) origins.add(originOf(url));
  return [...origins].map((origin) => `${origin}/`);
}

/** What a recrawl starts from. The file names no format, and format 1 had escapes in either case. */
export async function* readLiveUrls(blobs: Blobs): AsyncGenerator<LiveUrl> {
  for await (const live of readJsonLines<LiveUrl>(blobs, KEYS.live)) yield { ...live, url: upperCaseEscapes(live.url) };
}
