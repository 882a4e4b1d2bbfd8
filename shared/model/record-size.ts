// Roughly how much memory a batch's facts take. Each stage holds a batch whole, so this is what bounds one.
import type { PageFacts } from '../formats/html/facts.ts';
import type { SitemapEntry } from '../formats/sitemap/sitemap.ts';
import type { LegResult } from './batch.ts';
import type { Fetched, NoResponse, Render, UrlRecord } from './records.ts';

/** Once its facts are this large, a fetch leg starts no further request, and a batch no further render. */
export const MAX_BATCH_BYTES = 48_000_000;

/** What an object and its strings take besides their characters. */
const ITEM_BYTES = 150;

function total<Item>(items: readonly Item[] | undefined, sizeOf: (item: Item) => number): number {
  return items?.reduce((sum, item) => sum + sizeOf(item), 0) ?? 0;
}

const ofText = (text: string): number => ITEM_BYTES + text.length;
const ofLocated = ({ url }: { readonly url: string }): number => ofText(url);

/** One character beyond Latin-1, such as a dash, makes V8 take two bytes for each character of a page's text. */
const ofBlocks = ({ blocks }: PageFacts): number => total(blocks, (block) => ofText(block) + block.length);

function ofUrls({ links, resources, hreflang }: PageFacts): number {
  const linkBytes = total(links, ({ url, text }) => ofText(url) + text.length);
  return linkBytes + total(resources, ofLocated) + total(hreflang, ofLocated);
}

function ofEntry({ loc, images, videos, hreflang }: SitemapEntry): number {
  return ofText(loc) + total(images, ofText) + total(videos, ofText) + total(hreflang, ofLocated);
}

/** A string that was cut from a document can keep the whole document in memory, so the body counts too. */
function ofResponse(response: Fetched | NoResponse | undefined): number {
  if (response?.outcome !== 'fetched') return 0;
  const { raw, sitemap, bytes } = response;
  if (sitemap) return Math.max(bytes, total(sitemap.entries, ofEntry));
  return raw ? Math.max(bytes, ofUrls(raw)) + ofBlocks(raw) : 0;
}

export const sizeOfRecord = (record: UrlRecord): number => ofResponse(record) + ofResponse(record.counterpart);

export function sizeOfRender({ facts, resources }: Render): number {
  return (facts ? ofUrls(facts) + ofBlocks(facts) : 0) + total(resources, ofLocated);
}

export function sizeOfLeg({ records, renders }: LegResult): number {
  return total(records, sizeOfRecord) + total(renders, ({ render }) => sizeOfRender(render));
}
