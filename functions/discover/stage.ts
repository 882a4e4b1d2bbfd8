// discover: the only writer of a crawl's frontier and host budgets.
import { WorkError } from '../../shared/model/errors.ts';
import { openCrawlIds } from '../../shared/pipeline/control.ts';
import type { Messages } from '../../shared/pipeline/messages.ts';
import { ITEMS } from '../../shared/pipeline/state.ts';
import { noteFailedStep, startWatching } from './failing-steps.ts';
import { type DiscoverContext, type Prompt, takeStep } from './step.ts';
import { Conflict, MissingData } from './transaction.ts';

const AFTER_CONFLICT_MS = 1000;

export async function discover(message: Messages['discover'], context: DiscoverContext): Promise<void> {
  if (message.type === 'sweep') return sweep(context);
  try {
    await (message.type === 'step' && message.watched ? watchStep : tryStep)(message, context);
  } catch (error) {
    // If that fails too, the sweep finds the step dead.
    await noteFailedStep(message, error, context).catch(() => {});
    throw error;
  }
}

/** A step without a batch looks at every batch that is out, and so finds whatever is overdue. */
async function sweep({ table, queue }: DiscoverContext): Promise<void> {
  const steps = (await openCrawlIds(table)).map((crawl) => ({ type: 'step', crawl, watched: true }) as const);
  if (steps.length > 0) await queue.send('discover', steps);
}

/** Returns the conflict, if the step met one and is to be taken again. */
async function tryStep(prompt: Prompt, context: DiscoverContext): Promise<Conflict | undefined> {
  try {
    await takeStep(prompt, context);
    return undefined;
  } catch (error) {
    if (!(error instanceof Conflict)) throw error;
    await context.queue.send('discover', [prompt], AFTER_CONFLICT_MS);
    return error;
  }
}

async function watchStep({ crawl }: Prompt, context: DiscoverContext): Promise<void> {
  const { table } = context;
  const versionNow = async (): Promise<string | undefined> => (await table.get(ITEMS.crawl(crawl)))?.version;
  await startWatching(crawl, context);
  const before = await versionNow();
  const conflict = await tryStep({ type: 'step', crawl }, context);
  if (conflict instanceof MissingData && before === (await versionNow()))
    throw new WorkError("Part of the crawl's working data has been deleted. Crawl afresh.");
  await table.delete(ITEMS.stepFailures(crawl));
}
