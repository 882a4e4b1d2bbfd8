// Names a page's template, for `--render sample`: pages that scripts can be expected to treat alike.
// A name that is too fine costs only renders, and one that is too coarse can cost a finding. So doubt makes it finer.
import { hash } from 'node:crypto';
import { headerValue } from '../../shared/formats/headers.ts';
import { decodeHtml } from '../../shared/formats/html/decode.ts';
import type { PageFacts } from '../../shared/formats/html/facts.ts';
import { hostOf } from '../../shared/googlebot/url.ts';
import type { CrawlConfig } from '../../shared/model/config.ts';
import { configuredSegments } from '../../shared/model/configured-segments.ts';
import { isIdentifier, partsOf } from '../../shared/model/url-parts.ts';
import type { Download } from '../../shared/net/response-cache.ts';

const SCRIPT_OR_TAG = /<script\b([^>]*)>?(.*?)(?:<\/script|$)|<([a-z][\w-]*)([^>]*)/gis;
/** The data attributes that scripts look for, and the event handlers that run with no visitor. */
const SCRIPT_HOOK = /\sdata-[\w-]+|\son(?:load|error|pageshow|focus|toggle)\s*=\s*(?:"[^"]*"?|'[^']*'?|\S*)/gi;
const STRING = /(:\s*)?("[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?)/g;
/** A value that code may well branch on, such as `"sold_out"`, or put in a robots tag. */
const KEYWORD = /^.([a-z_]{0,20}|[A-Z_]{1,20}).$|no(index|follow|snippet)/;
/** With fewer, it may be a shell that scripts fill. */
const FEW_WORDS = 50;

const withoutNumbers = (text: string): string => text.replace(/[1-9]\d*/g, '1');

const segmentFinders = new WeakMap<CrawlConfig, ReturnType<typeof configuredSegments>>();

export function templateOf(url: string, { body, headers }: Download, raw: PageFacts, config: CrawlConfig): string {
  const { text: html } = decodeHtml(body, headerValue(headers, 'content-type'));
  const traits = new Set([segmentOf(url, config), JSON.stringify([raw.robotsMeta, raw.text.words < FEW_WORDS])]);
  for (const { type, url } of raw.resources) {
    if (type === 'script') traits.add(url.replace(/\?.*/, withoutNumbers));
    else if (type === 'frame') traits.add(hostOf(url));
  }
  for (const [, scriptAttributes = '', script, name, attributes] of html.matchAll(SCRIPT_OR_TAG)) {
    if (script && !scriptAttributes.includes('ld+json')) traits.add(shapeOf(script));
    if (name?.includes('-')) traits.add(name);
    for (const hook of attributes?.match(SCRIPT_HOOK) ?? []) traits.add(withoutNumbers(hook.trim()));
  }
  return hash('sha1', [...traits].sort().join('\n'), 'base64url').slice(0, 10);
}

/** Segments are inferred only once all URLs are known. Until then the first folder and the depth stand in. */
function segmentOf(url: string, config: CrawlConfig): string {
  const configured = segmentFinders.get(config) ?? configuredSegments(config.segments);
  segmentFinders.set(config, configured);
  const { parts } = partsOf(url);
  const [first = ''] = parts;
  const folder = parts.length > 1 && !isIdentifier(first) ? first : '';
  return `${hostOf(url)} ${configured(url) ?? `${folder} ${parts.length}`}`;
}

/** An inline script's code and the form of its data, without the numbers, the text values or the length of its lists. */
function shapeOf(script: string): string {
  const code = script.replace(STRING, (all, colon, value) => (colon && !KEYWORD.test(value) ? ':text' : all));
  return [...new Set(withoutNumbers(code).split(/[,[\]]\s*/))].join();
}
