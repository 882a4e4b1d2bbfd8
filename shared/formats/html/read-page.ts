import type { HostMap } from '../../googlebot/url.ts';
import { decodeHtml } from './decode.ts';
import { type Extracted, extractWithText, type WantsBlocks } from './extract.ts';
import type { PageFacts, PastCut } from './facts.ts';
import { describePastCut } from './past-cut.ts';

interface FetchedPage {
  /** The bytes up to the cap. */
  readonly body: Uint8Array;
  /** What was read past the cap, if the page was cut. */
  readonly tail?: { readonly bytes: Uint8Array; readonly complete: boolean };
  readonly contentType: string | null;
  readonly url: string;
  readonly hostMap?: HostMap;
  readonly blocks?: WantsBlocks;
}

/** In XHTML `<script/>` is complete. Read as HTML, it would swallow the rest of the page. */
const EMPTY_RAW_TEXT = /<(script|style|title|textarea|iframe|noscript)\b([^<>]*)\/>/g;

export function readPage(page: FetchedPage): { raw: PageFacts; pastCut?: PastCut; encoding: string } {
  const { body, tail, contentType, url, hostMap, blocks } = page;
  const { text, encoding } = decodeHtml(body, contentType);
  const isXml = /^\s*application\/xhtml/i.test(contentType ?? '');
  const read = (source: string): Extracted => {
    const html = isXml ? source.replace(EMPTY_RAW_TEXT, '<$1$2></$1>') : source;
    return extractWithText(html, url, { hostMap, blocks, encoding });
  };
  const kept = read(text);
  if (!tail) return { raw: kept.facts, encoding };

  const whole = read(decodeHtml(Buffer.concat([body, tail.bytes]), `text/html; charset=${encoding}`).text);
  const pastCut = describePastCut(kept, whole, { bytes: tail.bytes.length, complete: tail.complete });
  return { raw: kept.facts, encoding, pastCut };
}

// https://mimesniff.spec.whatwg.org/#identifying-a-resource-with-an-unknown-mime-type
const HTML_START =
  /^\s*<(!--|(!doctype html|html|head|script|iframe|h1|div|font|table|a|style|title|b|body|br|p)[\s>])/i;
const SNIFFED_BYTES = 1445;
const LESS_THAN = 0x3c;

/** A script, a stylesheet or a bitmap that is sent as HTML. None of them starts with a tag. */
export function isMislabelledAsHtml(mimeType: string | null, body: Uint8Array): boolean {
  return (
    body[0] !== LESS_THAN &&
    mimeType !== null &&
    isHtml(mimeType, body) &&
    !/^\s*</.test(Buffer.from(body.subarray(0, SNIFFED_BYTES)).toString())
  );
}

export function isHtml(mimeType: string | null, body: Uint8Array): boolean {
  if (mimeType) return mimeType === 'text/html' || mimeType === 'application/xhtml+xml';
  return HTML_START.test(decodeHtml(body.subarray(0, SNIFFED_BYTES), null).text);
}
