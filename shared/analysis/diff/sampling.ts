import type { Plan } from '../../model/plan.ts';
import type { OutlinedRow } from './outline.ts';

/**
 * Whether a page may differ between two crawls only because one left it out of its sample, and the other rendered it.
 * Between two sampled crawls, a page that is now rendered is compared: its template has begun to change.
 */
export function differsBySampling(
  before: OutlinedRow | undefined,
  after: OutlinedRow | undefined,
  later: Plan,
): boolean {
  if (!before || !after) return false;
  if (after.notSampled) return before.renderChanges;
  return before.notSampled && after.renderChanges && later.config.render !== 'sample';
}
