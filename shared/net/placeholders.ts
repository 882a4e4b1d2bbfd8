// Spots a placeholder: one page that a host gives for every URL with status 200, as for maintenance or from a firewall.
//
// A run of pages with one outline makes that outline suspect, unless the host's first good page had it too, as in an app
// whose every URL has the same shell. A probe then decides: a catch-all still gives the first page as it was.

import { crc32 } from 'node:zlib';
import { PAGE_CAP_BYTES } from '../googlebot/limits.ts';
import { isSuccess } from '../googlebot/status.ts';
import type { HostShare } from '../model/batch.ts';
import type { Role } from '../model/records.ts';
import type { Answer } from './response-cache.ts';

/** Runs are counted within a batch, so this must be less than a small one holds. */
export const ALIKE_IN_A_ROW = 8;
/** A placeholder may quote the URL, the time or a request's id. */
const SIZE_SLACK_BYTES = 256;
const MAX_TITLE_BYTES = 200;

/** A hash of a page's title and of whether it has links. Little else survives both a request's id and a deploy. */
export function outlineOf(body: Uint8Array): number {
  const html = Buffer.from(body.buffer, body.byteOffset, body.length);
  const start = html.indexOf('<title');
  const [title = ''] = start < 0 ? [] : html.toString('latin1', start, start + MAX_TITLE_BYTES).split('</', 1);
  return crc32(`${title} ${html.includes('<a ')}`);
}

export class Placeholders {
  /** The outlines that are the site's own. */
  readonly #genuine = new Set<number>();
  readonly #outlines = new Map<string, number>();
  #suspect: number | undefined;
  #run = { outline: 0, bytes: 0, count: 0 };

  constructor({ firstOutline, placeholder }: Pick<HostShare, 'firstOutline' | 'placeholder'>) {
    if (firstOutline !== undefined) this.trust(firstOutline);
    this.#suspect = placeholder;
  }

  get suspect(): number | undefined {
    return this.#suspect;
  }

  /** Whether the last answer for this URL may have been a placeholder. */
  isSuspect(url: string): boolean {
    return this.#suspect !== undefined && this.#outlines.get(url) === this.#suspect;
  }

  trust(outline: number): void {
    this.#genuine.add(outline);
    if (outline === this.#suspect) this.#suspect = undefined;
  }

  note(url: string, role: Role, answer: Answer): void {
    this.#outlines.delete(url);
    if (answer.outcome !== 'fetched' || !isSuccess(answer.status)) return;
    if (role !== 'page' && answer.mimeType !== 'text/html') return;
    // No placeholder is so large. In doubt, such bodies would hold the memory that the requests ahead of a probe wait for.
    if (answer.truncated || answer.body.length > PAGE_CAP_BYTES) return;
    const [outline, bytes] = [outlineOf(answer.body), answer.body.length];
    this.#outlines.set(url, outline);
    const goesOn = outline === this.#run.outline && Math.abs(bytes - this.#run.bytes) <= SIZE_SLACK_BYTES;
    this.#run = { outline, bytes, count: goesOn ? this.#run.count + 1 : 1 };
    if (this.#run.count >= ALIKE_IN_A_ROW && !this.#genuine.has(outline)) this.#suspect = outline;
  }
}
