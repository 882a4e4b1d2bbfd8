// Writes and reads the results of a batch's legs, whatever format they were stored in.
import { isFinished, type LegResult, type OpenLeg } from '../model/batch.ts';
import type { UrlRecord } from '../model/records.ts';
import type { Blobs } from './blobs.ts';
import { damageError, isBadData } from './damage.ts';
import { FORMAT_VERSION, KEYS } from './layout.ts';
import { decodeLeg, encodeLeg } from './leg-encoding.ts';
import { openPlan } from './stored-plan.ts';
import { readJsonLeg } from './upgrade/leg.ts';
import { formatOf, upgrade, upgradePart } from './upgrade/versioned.ts';

export async function writeLeg(blobs: Blobs, batch: number, leg: number, result: LegResult): Promise<void> {
  const key = KEYS.result(batch, leg);
  await blobs.put(key, encodeLeg(result));
  blobs.recentLegs?.add(key, result);
}

export async function readLeg(blobs: Blobs, batch: number, leg: number): Promise<LegResult | undefined> {
  const opened = (await parseLeg(blobs, batch, leg))?.result;
  return opened && whole(opened);
}

const whole = (leg: OpenLeg): LegResult => ({ ...leg, records: [...leg.records] });

/** Stores a batch's older legs in today's format, so that their pages are not extracted again at each reading. */
export async function rewriteOlderLegs(blobs: Blobs, batch: number): Promise<void> {
  for (let leg = 0; ; leg++) {
    const parsed = await parseLeg(blobs, batch, leg);
    if (parsed?.improved) await writeLeg(blobs, batch, leg, whole(parsed.result));
    if (!parsed || isFinished([parsed.result])) return;
  }
}

async function readAsStored(blobs: Blobs, batch: number, leg: number): Promise<OpenLeg | undefined> {
  const key = KEYS.result(batch, leg);
  const bytes = await blobs.get(key);
  if (!bytes) return readJsonLeg(blobs, batch, leg);
  try {
    return decodeLeg(bytes);
  } catch (error) {
    throw isBadData(error) ? damageError(blobs, key) : error;
  }
}

async function parseLeg(
  blobs: Blobs,
  batch: number,
  leg: number,
): Promise<{ result: OpenLeg; improved: boolean } | undefined> {
  const recent = blobs.recentLegs?.get(KEYS.result(batch, leg));
  if (recent) return { result: recent, improved: false };
  const stored = await readAsStored(blobs, batch, leg);
  if (!stored) return undefined;
  const [format, result] = [formatOf(stored), upgrade<OpenLeg>('leg', stored)];
  if (format === FORMAT_VERSION) return { result, improved: false };

  const records = Array.from(result.records, (record) => upgradePart<UrlRecord>('record', record, format));
  // Only an older crawl needs the extractor here, and it takes time to load.
  const [{ extractAgain }, { plan }] = await Promise.all([
    import('./upgrade/page-facts.ts'),
    openPlan(blobs, 'The folder'),
  ]);
  const again = await extractAgain(blobs, { ...result, records }, plan.hostMap);
  // A leg whose WARC file is away stays as it is, for the day that the file is back.
  return { result: again.result, improved: again.whole };
}

/** The legs that have finished, in order. */
export async function readLegs(blobs: Blobs, batch: number): Promise<LegResult[]> {
  return (await openLegs(blobs, batch)).map(whole);
}

/** `readLegs` for a reader that walks the records once. */
export async function openLegs(blobs: Blobs, batch: number): Promise<OpenLeg[]> {
  const legs: OpenLeg[] = [];
  while (!isFinished(legs)) {
    const leg = (await parseLeg(blobs, batch, legs.length))?.result;
    if (!leg) break;
    legs.push(leg);
  }
  return legs;
}
