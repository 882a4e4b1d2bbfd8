import { priceOf } from '../../shared/aws/prices.ts';
import { dollars, maxCostOf } from '../../shared/model/cost-budget.ts';
import { UsageError } from '../../shared/model/errors.ts';
import type { Ports } from '../../shared/pipeline/control.ts';
import { readState } from '../../shared/pipeline/state.ts';
import { KEYS } from '../../shared/store/layout.ts';
import { writeJson } from '../../shared/store/packing.ts';
import { readPlan } from '../../shared/store/stored-crawl.ts';

/** Comes before a resume. The budget is for the whole crawl, so one that is already spent is refused. */
export async function setMaxCost({ table, blobs }: Ports, id: string, maxCost: number | undefined): Promise<void> {
  const [plan, stored] = await Promise.all([readPlan(blobs(id), id), readState(table, id)]);
  const config = { ...plan.config, maxCost: maxCost ?? plan.config.maxCost };
  const [spent, budget] = [priceOf(stored?.state.usage ?? {}).usd, maxCostOf(config)];
  if (stored?.state.phase === 'done' && spent >= budget) {
    throw new UsageError(
      `The crawl ${id} has cost ${dollars(spent)}, so a budget of ${dollars(budget)} is spent. Give a higher total with --max-cost.`,
    );
  }
  if (maxCost !== undefined) await writeJson(blobs(id), KEYS.plan, { ...plan, config });
}
