// A worker claims work by creating a blob that must not exist, so a repeated message cannot double the load.
import { randomUUID } from 'node:crypto';
import type { Blobs } from '../store/blobs.ts';
import { readJson } from '../store/packing.ts';
import { type Stage, TOPOLOGY } from './topology.ts';

const CLOCK_MARGIN_MS = 10_000;

export function claim(blobs: Blobs, key: string, now: number): Promise<boolean> {
  return blobs.create(key, JSON.stringify({ at: now, worker: randomUUID() }));
}

/** Deadlines run from the claim, because time spent in a queue says nothing about a worker's health. */
export async function claimStatus(
  blobs: Blobs,
  key: string,
  stage: Stage,
  now: number,
): Promise<'free' | 'held' | 'expired'> {
  const held = await readJson<{ at: number }>(blobs, key);
  if (!held) return 'free';
  return now > held.at + TOPOLOGY[stage].timeoutSeconds * 1000 + CLOCK_MARGIN_MS ? 'expired' : 'held';
}

/** For work that goes on in another invocation. */
export function renewClaim(blobs: Blobs, key: string, now: number): Promise<void> {
  return blobs.put(key, JSON.stringify({ at: now }));
}
