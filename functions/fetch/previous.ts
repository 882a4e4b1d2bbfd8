// What fetch takes from the previous crawl. If the site answers 304, that crawl's bytes stand, under the 304's headers.

import { type HeaderList, headerValue } from '../../shared/formats/headers.ts';
import type { Entry } from '../../shared/model/batch.ts';
import type { Plan } from '../../shared/model/plan.ts';
import { agentFor } from '../../shared/model/policy.ts';
import { isChangedByRender } from '../../shared/model/render-changes.ts';
import type { Download } from '../../shared/net/response-cache.ts';
import type { StageContext } from '../../shared/pipeline/ports.ts';
import type { Leg } from '../../shared/pipeline/worker/leg.ts';
import { previousRecords } from '../../shared/pipeline/worker/previous-records.ts';
import { readBody } from '../../shared/store/stored-bodies.ts';
import type { Reservation } from './body-budget.ts';
import { needsRender } from './describe.ts';

export interface Earlier {
  readonly validators: Readonly<Record<string, string>>;
  /** Unless it is a large file, which is read only once it is needed. */
  readonly body: Uint8Array | undefined;
  /**
   * The response that a 304 stands for. It is stored and extracted like any other, so the new crawl is whole by itself.
   * Undefined if a large file turns out to be no longer stored.
   */
  updatedBy(notModified: Download, reservation: Reservation): Promise<Download | undefined>;
}

export type PreviousCrawl = (entry: Entry) => Promise<Earlier | undefined>;

/**
 * RFC 9111, 3.2: a 304 updates every header but those that the stored bytes depend on. Servers do send a default
 * Content-Type with a 304, and browsers ignore it.
 */
const DESCRIBES_BYTES = /^(content-(type|length|encoding|range)|transfer-encoding)$/;
/** These belong to one transfer, or are not stored as they were sent. */
const NOT_INHERITED = /^(content-length|set-cookie2?)$/;

/** Hundreds of visits can wait for their turn, so these are not read ahead. */
const LARGE_FILE_BYTES = 200_000;

export function previousCrawl({ previous, config }: Plan, context: StageContext): PreviousCrawl {
  if (!previous || config.parity) return async () => undefined;
  const blobs = context.blobs(previous);
  const recordOf = previousRecords(blobs);

  return async (entry) => {
    const { role } = entry;
    const record = await recordOf(entry);
    if (record?.outcome !== 'fetched' || record.status !== 200 || record.agent !== agentFor(role, config))
      return undefined;
    // A page's scripts can change while its HTML does not, and renders need their resources' bytes.
    if (record.render || needsRender(record, config) || (role === 'resource' && config.render !== 'never'))
      return undefined;

    // What lay past the byte cap is not stored.
    if (record.truncated || record.headers.some(isRemovableSignal)) return undefined;

    const [etag, modified] = [headerValue(record.headers, 'etag'), headerValue(record.headers, 'last-modified')];
    // Documented by Google: given both validators, it uses the ETag.
    const validator = etag ? ['if-none-match', etag] : modified && ['if-modified-since', modified];
    if (!validator) return undefined;
    const isLargeFile = !record.raw && record.bytes > LARGE_FILE_BYTES;
    const readEarly = isLargeFile ? undefined : await readBody(blobs, record.body);
    if (!isLargeFile && !readEarly) return undefined;
    const { status, mimeType, capBytes, truncated, warning } = record;
    return {
      validators: Object.fromEntries([validator]),
      body: readEarly?.body,
      async updatedBy(notModified, { reserve }) {
        const stored = readEarly ?? (await reserve(record.bytes).then(() => readBody(blobs, record.body)));
        if (!stored) return undefined;
        const headers = updateHeaders(stored.headers, notModified.headers);
        return { ...notModified, status, mimeType, capBytes, truncated, warning, headers, body: stored.body };
      },
    };
  };
}

/** The batch's URLs that rendering changed in the previous crawl. A sample that left one out could not be compared. */
export async function changedByEarlierRender({ plan, order }: Leg, context: StageContext): Promise<Set<string>> {
  const urls = new Set<string>();
  if (!plan.previous) return urls;
  const recordOf = previousRecords(context.blobs(plan.previous));
  for (const entry of order.entries) {
    const record = await recordOf(entry);
    if (record && isChangedByRender(record)) urls.add(entry.url);
  }
  return urls;
}

/** A 304 cannot say that a header is gone. Only a full response tells whether one that steers indexing still stands. */
function isRemovableSignal([name, value]: HeaderList[number]): boolean {
  return name === 'x-robots-tag' || name === 'refresh' || (name === 'link' && /canonical|hreflang/i.test(value));
}

function updateHeaders(stored: HeaderList, sent: HeaderList): HeaderList {
  const updates = sent.filter(([name]) => !DESCRIBES_BYTES.test(name));
  const updated = new Set(updates.map(([name]) => name));
  return [...stored.filter(([name]) => !updated.has(name) && !NOT_INHERITED.test(name)), ...updates];
}
