// How many requests a second one renderer can make of a host. A second renderer is of use only if the host allows more.
import type { LegResult } from '../../shared/model/batch.ts';

/** Until it is measured: a light page, with one request of its own, takes a renderer a tenth of a second. */
export const INITIAL_RENDERER_RATE = 10;
/** In fewer renders than this, starting Chromium and its tabs takes most of the time. */
const EVIDENCE = 25;
/** A renderer that used this much of its share was waiting for the host, and not the host for it. */
const FULL_USE = 0.85;
const GROWTH = 1.25;
/** Only keeps the estimate finite. */
const MAX_RATE = 1000;

/** The estimate after a batch that had `shareRate`. */
export function adjustRendererRate(estimate: number, shareRate: number, legs: readonly LegResult[]): number {
  const sum = (amountOf: (leg: LegResult) => number): number =>
    legs.slice(1).reduce((total, leg) => total + amountOf(leg), 0);
  if (shareRate === 0 || sum(({ renders }) => renders.length) < EVIDENCE) return estimate;
  const reached = (sum(({ host }) => host.requests) * 1000) / (sum(({ host }) => host.elapsedMs) || 1);
  if (reached < shareRate * FULL_USE) return reached;
  // Waiting shows only that it could do more, and not how much.
  return Math.min(Math.max(estimate, reached) * GROWTH, MAX_RATE);
}
