// Format 1 stored a leg's result as gzipped JSON, with its links in one array.
import type { Link } from '../../formats/html/facts.ts';
import type { LegResult } from '../../model/batch.ts';
import type { Blobs } from '../blobs.ts';
import { KEYS } from '../layout.ts';
import { withLinks } from '../leg-encoding.ts';
import { readJson } from '../packing.ts';

/** It is still in format 1, and only its links are in place. */
export async function readJsonLeg(blobs: Blobs, batch: number, leg: number): Promise<LegResult | undefined> {
  const stored = await readJson<LegResult & { links: readonly Link[] }>(blobs, KEYS.jsonResult(batch, leg));
  if (!stored) return undefined;
  const { links, ...result } = stored;
  return withLinks(result, links);
}
