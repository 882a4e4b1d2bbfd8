// What a crawl on a stack is waiting for. It reads the table and the claims itself, so it needs no function to be working.
import { isFinished } from '../../shared/model/batch.ts';
import { claimStatus } from '../../shared/pipeline/claim.ts';
import type { Ports } from '../../shared/pipeline/control.ts';
import { reasonOfUntaken } from '../../shared/pipeline/failure.ts';
import type { CrawlState } from '../../shared/pipeline/state.ts';
import { readStepFailures } from '../../shared/pipeline/step-failures.ts';
import type { Stage } from '../../shared/pipeline/topology.ts';
import type { Blobs } from '../../shared/store/blobs.ts';
import { KEYS } from '../../shared/store/layout.ts';
import { readLegs } from '../../shared/store/leg-store.ts';

/** A stage's turn, and whether one of its workers has claimed the work. */
interface Turn {
  readonly stage: Stage;
  readonly isTaken: boolean;
}

/** Undefined while no batch is with a worker, as when the crawl waits for its turn at a host. */
export async function awaitedStage(blobs: Blobs, { phase, round, inFlight }: CrawlState): Promise<Turn | undefined> {
  async function claimed(stage: Stage, key: string): Promise<Turn> {
    return { stage, isTaken: (await claimStatus(blobs, key, stage, Date.now())) !== 'free' };
  }
  const discover: Turn = { stage: 'discover', isTaken: false };
  if (phase === 'judging')
    return (await blobs.get(KEYS.verdict(round))) ? discover : claimed('verify', KEYS.verdictClaim(round));
  const out = inFlight.find(({ share }) => share?.state !== 'wanted');
  if (!out) return undefined;
  const legs = await readLegs(blobs, out.batch);
  return isFinished(legs)
    ? discover
    : claimed(legs.length === 0 ? 'fetch' : 'render', KEYS.claim(out.batch, legs.length));
}

/** For a crawl that has not moved for a while. It says what the crawl waits for, and the likely cause. */
export async function reasonOfDelay({ table, blobs }: Ports, state: CrawlState): Promise<string> {
  const { reason } = (await readStepFailures(table, state.id)).failures;
  if (reason) return `Waiting for discover to try again. ${reason}`;
  const turn = await awaitedStage(blobs(state.id), state);
  if (!turn)
    return 'Waiting for a host: it has asked for a pause, or another crawl has it. If neither is so, run check-stack.';
  const { stage, isTaken } = turn;
  if (!isTaken) return `Waiting for ${stage}, whose workers may be busy with other crawls. ${reasonOfUntaken(stage)}`;
  return `Waiting for ${stage}, which has taken its message. It is slow, or has died and will be replaced. Its log says which.`;
}
