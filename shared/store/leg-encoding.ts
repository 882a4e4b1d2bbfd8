// A leg's result as bytes: four lines, compressed with zstd. Links are most of a leg, and a site's pages repeat most of
// theirs. So the first line is the result as JSON, with a number for each link, and the other three are the links' columns.
import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import type { Link, PageFacts } from '../formats/html/facts.ts';
import { columnsOf, linksOf } from '../formats/html/link-columns.ts';
import { FAST_ZSTD } from '../formats/zstd.ts';
import type { LegResult } from '../model/batch.ts';
import type { Fetched, NoResponse } from '../model/records.ts';
import { versioned } from './upgrade/versioned.ts';

const FAST_AND_CHECKED = { params: { ...FAST_ZSTD.params, [constants.ZSTD_c_checksumFlag]: 1 } };
/** Legs shrink to about a sixth. With room for all of its output, zstd needs one trip. */
const ROOM_PER_BYTE = 10;
const LINE_FEED = 0x0a;

const isSame = (a: Link | undefined, b: Link): boolean =>
  a?.url === b.url && a.text === b.text && a.nofollow === b.nofollow && a.position === b.position;

export function encodeLeg(result: LegResult): Uint8Array {
  const links: Link[] = [];
  const lastTo = new Map<string, number>();
  let lastNumbers: readonly number[] = [];

  function numberOf(link: Link, index: number): number {
    // Comparing with the page before is quicker than a look-up, and finds a menu's links.
    const before = lastNumbers[index];
    if (before !== undefined && isSame(links[before], link)) return before;
    const last = lastTo.get(link.url);
    if (last !== undefined && isSame(links[last], link)) return last;
    lastTo.set(link.url, links.length);
    return links.push(link) - 1;
  }
  function numbered(facts: PageFacts): object {
    lastNumbers = facts.links.map(numberOf);
    return { ...facts, links: lastNumbers };
  }

  const json = JSON.stringify(versioned(mapFacts(result, numbered)));
  const { urls, texts, kinds } = columnsOf(links);
  const lines = Buffer.concat([json, urls, texts, kinds].flatMap((line) => [Buffer.from(line), Buffer.of(LINE_FEED)]));
  return zstdCompressSync(lines, FAST_AND_CHECKED);
}

/** Throws a SyntaxError, or zstd's own, if the bytes are damaged. */
export function decodeLeg(bytes: Uint8Array): LegResult {
  const lines = zstdDecompressSync(bytes, { chunkSize: ROOM_PER_BYTE * bytes.length + constants.Z_MIN_CHUNK });
  let start = 0;
  function nextLine(): string {
    const end = lines.indexOf(LINE_FEED, start);
    if (end < 0) throw new SyntaxError('The leg is cut short');
    const line = lines.toString('utf8', start, end);
    start = end + 1;
    return line;
  }
  const result: LegResult = JSON.parse(nextLine());
  return withLinks(result, linksOf({ urls: nextLine(), texts: nextLine(), kinds: nextLine() }));
}

/** Puts each link in the place of its number. It changes `result`, which has only just been parsed. */
export function withLinks(result: LegResult, links: readonly Link[]): LegResult {
  function resolve(facts: PageFacts | null | undefined): void {
    if (facts) Object.assign(facts, { links: facts.links.map((number) => links[number as unknown as number]) });
  }
  for (const record of result.records) {
    if (record.outcome === 'fetched') resolve(record.raw);
    if (record.counterpart?.outcome === 'fetched') resolve(record.counterpart.raw);
  }
  for (const { render } of result.renders) resolve(render.facts);
  return result;
}

function mapFacts(result: LegResult, convert: (facts: PageFacts) => object): object {
  const inResponse = (response: Fetched | NoResponse): object =>
    response.outcome === 'fetched' && response.raw ? { ...response, raw: convert(response.raw) } : response;
  return {
    ...result,
    records: result.records.map((record) =>
      record.counterpart ? { ...inResponse(record), counterpart: inResponse(record.counterpart) } : inResponse(record),
    ),
    renders: result.renders.map(({ render, ...task }) => ({
      ...task,
      render: { ...render, facts: render.facts && convert(render.facts) },
    })),
  };
}
