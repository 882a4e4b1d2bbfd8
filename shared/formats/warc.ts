// Standard: WARC 1.1 (ISO 28500). Each record is a gzip member of its own, so that a byte range can be read alone.
import { hash, randomUUID } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import { compress } from './gzip.ts';
import { type HeaderList, headerValue } from './headers.ts';

interface Capture {
  readonly url: string;
  /** Milliseconds since the epoch. */
  readonly at: number;
  readonly body: Uint8Array;
}

/** What a revisit record repeats of a response. */
interface ResponseHead extends Omit<Capture, 'body'> {
  readonly digest: string;
  readonly truncated: boolean;
  /** The status line and the headers. */
  readonly http: string;
}

export interface EncodedRecord {
  readonly bytes: Uint8Array;
  readonly response?: ResponseHead;
}

interface RecordRange {
  readonly key: string;
  readonly offset: number;
  readonly length: number;
}

/** The response that holds the body of a revisit record. */
export interface Original extends Omit<Capture, 'body'> {
  readonly ref: RecordRange;
}

/** The standard names the original by URL and date, which takes an index to find. This field of ours says where it is. */
const ORIGINAL_RANGE = 'Botsight-Refers-To-Range';
const SAME_BODY = 'http://netpreserve.org/warc/1.1/revisits/identical-payload-digest';

const BLANK_LINE = '\r\n\r\n';
const RECORD_END = Buffer.from(BLANK_LINE);
/** These describe the bytes on the wire, whereas the stored body is decompressed and may be cut. */
const WIRE_HEADERS = new Set(['content-encoding', 'content-length', 'transfer-encoding']);
/** The prefix under which Common Crawl keeps them too. */
const WIRE_PREFIX = 'x-crawler-';

function headOf(firstLine: string, fields: HeaderList): string {
  const lines = fields.map(([name, value]) => `${name}: ${value}`.replace(/[\r\n]/g, ' '));
  return [firstLine, ...lines].join('\r\n') + BLANK_LINE;
}

const latin1 = (text: string): Buffer => Buffer.from(text, 'latin1');

async function record(
  type: string,
  at: number,
  fields: HeaderList,
  block: readonly Uint8Array[],
): Promise<EncodedRecord> {
  const head = headOf('WARC/1.1', [
    ['WARC-Type', type],
    ['WARC-Record-ID', `<urn:uuid:${randomUUID()}>`],
    ['WARC-Date', new Date(at).toISOString()],
    ...fields,
    ['Content-Length', String(block.reduce((sum, part) => sum + part.length, 0))],
  ]);
  return { bytes: await compress(latin1(head), ...block, RECORD_END) };
}

function storable([name, value]: HeaderList[number]): HeaderList[number] {
  if (WIRE_HEADERS.has(name)) return [WIRE_PREFIX + name, value];
  // A cookie can be a session, and so a credential. Its name is enough to explain a redirect loop.
  return name.startsWith('set-cookie') ? [name, `${/^[^=;]*(?==)/.exec(value)?.[0] ?? ''}=redacted`] : [name, value];
}

function responseFields({ url, digest, truncated }: ResponseHead): HeaderList {
  return [
    ['WARC-Target-URI', url],
    ['WARC-Payload-Digest', digest],
    ...(truncated ? [['WARC-Truncated', 'length'] as const] : []),
    ['Content-Type', 'application/http; msgtype=response'],
  ];
}

export async function warcResponse(
  capture: Capture & { readonly status: number; readonly headers: HeaderList; readonly truncated: boolean },
): Promise<EncodedRecord> {
  const { url, at, status, headers, body, truncated } = capture;
  const http = headOf(`HTTP/1.1 ${status} `, [...headers.map(storable), ['content-length', String(body.length)]]);
  const response = { url, at, truncated, http, digest: `sha256:${hash('sha256', body)}` };
  return { ...(await record('response', at, responseFields(response), [latin1(http), body])), response };
}

/** A response without its body, which an earlier record holds. */
export function warcRevisit(response: ResponseHead, { url, at, ref }: Original): Promise<EncodedRecord> {
  const fields: HeaderList = [
    ...responseFields(response),
    ['WARC-Profile', SAME_BODY],
    ['WARC-Refers-To-Target-URI', url],
    ['WARC-Refers-To-Date', new Date(at).toISOString()],
    [ORIGINAL_RANGE, `${ref.key} ${ref.offset} ${ref.length}`],
  ];
  return record('revisit', response.at, fields, [latin1(response.http)]);
}

/** A rendered DOM is a `conversion` and a screenshot a `resource`. */
export function warcResource(
  resource: Capture & { readonly type: 'conversion' | 'resource'; readonly contentType: string },
): Promise<EncodedRecord> {
  const fields: HeaderList = [
    ['WARC-Target-URI', resource.url],
    ['Content-Type', resource.contentType],
  ];
  return record(resource.type, resource.at, fields, [resource.body]);
}

export function warcInfo(at: number): Promise<EncodedRecord> {
  const about = Buffer.from('software: botsight\r\nformat: WARC File Format 1.1\r\n');
  return record('warcinfo', at, [['Content-Type', 'application/warc-fields']], [about]);
}

function splitHead(bytes: Buffer): { firstLine: string; headers: HeaderList; rest: Buffer } {
  const end = bytes.indexOf(BLANK_LINE);
  const [firstLine = '', ...lines] = bytes.toString('latin1', 0, end).split('\r\n');
  const headers = lines.map((line) => {
    const colon = line.indexOf(': ');
    return [line.slice(0, colon).toLowerCase(), line.slice(colon + 2)] as const;
  });
  return { firstLine, headers, rest: bytes.subarray(end + BLANK_LINE.length) };
}

export interface WarcRecord {
  readonly url: string;
  readonly status: number;
  readonly headers: HeaderList;
  readonly body: Uint8Array;
  /** For a revisit record, whose own `body` is empty. */
  readonly original?: RecordRange;
}

/** Reads back one record that was written here. A DOM or a screenshot reads as a 200 with its content type. */
export function readWarcRecord(member: Uint8Array): WarcRecord {
  const warc = splitHead(gunzipSync(member));
  const url = headerValue(warc.headers, 'warc-target-uri') ?? '';
  const block = warc.rest.subarray(0, -RECORD_END.length);
  const type = headerValue(warc.headers, 'warc-type');
  if (type !== 'response' && type !== 'revisit')
    return { url, status: 200, headers: warc.headers.filter(([name]) => name === 'content-type'), body: block };
  const { firstLine, headers, rest } = splitHead(block);
  const [key, offset, length] = headerValue(warc.headers, ORIGINAL_RANGE.toLowerCase())?.split(' ') ?? [];
  const original = key ? { key, offset: Number(offset), length: Number(length) } : undefined;
  return { url, status: Number(firstLine.split(' ')[1]), headers, body: rest, original };
}
