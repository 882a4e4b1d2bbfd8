// A leg's result as bytes: lines of text, compressed with zstd. They come in sections of four. Links are most of a leg, and
// pages repeat most of theirs, so a section is JSON with a number for each link, and then the three columns of its links.
// The first section has all but the records. Those follow a few to a section, so that a reader need not hold them all.
import { constants, zstdCompressSync, zstdDecompressSync } from 'node:zlib';
import type { Link, PageFacts } from '../formats/html/facts.ts';
import { columnsOf, linksOf } from '../formats/html/link-columns.ts';
import { FAST_ZSTD, free } from '../formats/zstd.ts';
import type { LegResult, OpenLeg } from '../model/batch.ts';
import type { Fetched, NoResponse, UrlRecord } from '../model/records.ts';
import { versioned } from './upgrade/versioned.ts';

const FAST_AND_CHECKED = { params: { ...FAST_ZSTD.params, [constants.ZSTD_c_checksumFlag]: 1 } };
/** Legs shrink to between a fifth and a twentieth. With room for all of its output, zstd needs one trip. */
const ROOM_PER_BYTE = 24;
const LINE_FEED = 0x0a;
const LINE_END = Buffer.of(LINE_FEED);
const END = Buffer.from('End of the leg\n');
/** So few are done with before the garbage collector would copy them. */
const RECORDS_PER_SECTION = 32;

type Section = Pick<LegResult, 'records' | 'renders'>;

const isSame = (a: Link | undefined, b: Link): boolean =>
  a?.url === b.url && a.text === b.text && a.nofollow === b.nofollow && a.position === b.position;

export function encodeLeg(result: LegResult): Uint8Array {
  const { records } = result;
  const lines = linesOf(versioned({ ...result, records: [] }));
  for (let start = 0; start < records.length; start += RECORDS_PER_SECTION)
    lines.push(...linesOf({ records: records.slice(start, start + RECORDS_PER_SECTION), renders: [] }));
  return zstdCompressSync(Buffer.concat([...lines, END]), FAST_AND_CHECKED);
}

function linesOf(section: Section): Buffer[] {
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

  const json = JSON.stringify(mapFacts(section, numbered));
  const { urls, texts, kinds } = columnsOf(links);
  return [json, urls, texts, kinds].flatMap((line) => [Buffer.from(line), LINE_END]);
}

/** Throws a SyntaxError, or zstd's own, if the bytes are damaged. */
export function decodeLeg(bytes: Uint8Array): OpenLeg {
  const lines = zstdDecompressSync(bytes, { chunkSize: ROOM_PER_BYTE * bytes.length + constants.Z_MIN_CHUNK });
  // Node takes a stream that is cut short for a whole one.
  if (!lines.subarray(-END.length).equals(END)) throw new SyntaxError('The leg is cut short');
  const [head, recordsStart] = sectionAt<LegResult>(lines, 0);
  function* records(): Generator<UrlRecord> {
    for (let start = recordsStart; start < lines.length - END.length; ) {
      const [section, end] = sectionAt(lines, start);
      start = end;
      yield* section.records;
    }
    free(lines);
  }
  return { ...head, records: records() };
}

/** Also gives where the next starts. */
function sectionAt<Read extends Section>(lines: Buffer, sectionStart: number): [Read, number] {
  let start = sectionStart;
  function nextLine(): string {
    const end = lines.indexOf(LINE_FEED, start);
    const line = lines.toString('utf8', start, end);
    start = end + 1;
    return line;
  }
  const section: Read = JSON.parse(nextLine());
  return [withLinks(section, linksOf({ urls: nextLine(), texts: nextLine(), kinds: nextLine() })), start];
}

/** Puts each link in the place of its number. It changes `result`, which has only just been parsed. */
export function withLinks<Read extends Section>(result: Read, links: readonly Link[]): Read {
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

function mapFacts(result: Section, convert: (facts: PageFacts) => object): object {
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
