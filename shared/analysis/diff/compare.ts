// Compares two judged crawls, URL by URL. What the later one did not reach is neither removed nor fixed.
import { AUDITS_BY_ID, isRenderAudit } from '../../audits/catalog.ts';
import { isGone } from '../../googlebot/coverage.ts';
import { redirectChain } from '../../googlebot/redirect-chain.ts';
import { hostOf } from '../../googlebot/url.ts';
import type { Plan } from '../../model/plan.ts';
import type { Finding, PageRow, Summary } from '../../model/results.ts';
import type { Blobs } from '../../store/blobs.ts';
import type { StoredCrawl } from '../../store/stored-crawl.ts';
import type { Audited } from '../audit-part.ts';
import { mergeRuns } from '../compact/sorted-runs.ts';
import { stableTargetOf } from './cache-busting.ts';
import { DiffWriter } from './files.ts';
import { isReferenced, type Outlined, type OutlinedRow, readOutline } from './outline.ts';
import { rebaser } from './rebase.ts';
import { changesOf, type Pair, pairRows, rebasedFindings } from './rows.ts';
import { differsBySampling } from './sampling.ts';

type Later = Outlined & Audited & Pick<Summary, 'skippedAudits'>;

interface Comparison {
  readonly earlier: Outlined & Audited;
  readonly later: Later;
  /** From `findDropped`. */
  readonly dropped: Uint8Array;
}

/** Looks up either crawl by the later one's URLs. */
interface Sides {
  before(url: string): OutlinedRow | undefined;
  after(url: string): OutlinedRow | undefined;
  isDropped(url: string): boolean;
}

/** The other crawl's asset that differs only in its cache buster, if it has one. */
type Renamed = { readonly status: number | null } | false | undefined;

const PAIRS_PER_FLUSH = 1000;

/** `plan` is the later crawl's. */
export async function compareRows(
  { plan }: StoredCrawl,
  out: Blobs,
  { earlier, later, dropped }: Comparison,
): Promise<void> {
  const [rebase, spellAsEarlier] = [rebaser(earlier, later), rebaser(later, earlier)];
  const [earlierRows, laterRows] = [readOutline(earlier.outline), readOutline(later.outline)];
  const before = (url: string): OutlinedRow | undefined => earlierRows.rowAt(spellAsEarlier(url));
  const sides: Sides = { before, after: laterRows.rowAt, isDropped: (url) => dropped[before(url)?.id ?? -1] === 1 };
  const renamedFrom = ({ url, kind }: PageRow): Renamed =>
    kind === 'asset' && earlierRows.assetLike(spellAsEarlier(url));
  const renamedTo = ({ url, kind }: PageRow): Renamed => kind === 'asset' && laterRows.assetLike(url);
  const diff = new DiffWriter(out, earlier.complete);

  /** With `lacksRender`, scripts may account for a difference. A new error still counts, so that no gate passes over it. */
  function compareFindings(old: readonly Finding[], now: readonly Finding[], lacksRender = false): void {
    if (old.length === 0 && now.length === 0) return;
    const [known, standing] = [new Set(old.map(identityOf)), new Set(now.map(keyOf))];
    const vanished = old.filter((finding) => !standing.has(keyOf(finding)));
    // Most audits skip a page that cannot be indexed, and losing a page fixes nothing on it.
    const isLost = now.some(({ id, accepted }) => id === 'no-longer-indexable' && !accepted);
    const unchecked = new Set(
      vanished.filter((finding) => isLost || lacksRender || !wasChecked(finding, sides, later, plan)).map(keyOf),
    );
    diff.addFindings(
      'newFindings',
      now.filter((finding) => !known.has(identityOf(finding)) && (!lacksRender || finding.severity === 'error')),
    );
    diff.addFindings(
      'fixedFindings',
      vanished.filter((finding) => !finding.accepted && !unchecked.has(keyOf(finding))),
    );
    diff.addFindings(
      'notRechecked',
      vanished.filter((finding) => !finding.accepted && unchecked.has(keyOf(finding))),
    );
  }

  function compare({ url, old, now }: Pair): void {
    diff.countIndexable(old?.row, now?.row);
    const lacksRender = !!now?.row.notSampled && differsBySampling(before(url), sides.after(url));
    const [isNew, isFormer] = [
      isReferenced(now?.row) && !isReferenced(old?.row),
      isReferenced(old?.row) && !isReferenced(now?.row),
    ];
    const renamed = isNew ? now && renamedFrom(now.row) : isFormer ? old && renamedTo(old.row) : undefined;
    if (isNew && !renamed) diff.add('added', url);
    if (old && isReferenced(old.row) && !renamed && (sides.isDropped(url) || hasGone(old.row, now?.row)))
      diff.add('removed', url);
    if (old && now) {
      const bothRead = !lacksRender && [before(url), sides.after(url)].every((row) => row?.isRead);
      for (const change of changesOf(old.row, now.row, bothRead)) diff.add('changed', change);
    }
    const isSameAsset = renamed && renamed.status === (isNew ? now : old)?.row.status;
    if (!isSameAsset) compareFindings(old?.findings ?? [], now?.findings ?? [], lacksRender);
  }

  try {
    compareFindings(rebasedFindings(earlier.otherFindings.flat(), rebase), later.otherFindings.flat());
    let pairs = 0;
    for await (const pair of pairRows(mergeRuns(out, earlier.runs), mergeRuns(out, later.runs), rebase, later.scope)) {
      compare(pair);
      if (++pairs % PAIRS_PER_FLUSH === 0) await diff.flush();
    }
    await diff.close();
  } finally {
    await diff.abandon();
  }
}

const hasGone = ({ status }: PageRow, now: PageRow | undefined): boolean =>
  status !== null && status < 400 && isGone(now?.status ?? null);

const keyOf = ({ id, url }: Finding): string => `${id} ${url}`;

function identityOf(finding: Finding): string {
  const { id, target = '' } = finding;
  if (!AUDITS_BY_ID.get(id)?.countsTargets) return keyOf(finding);
  return `${keyOf(finding)} ${stableTargetOf(id, target)}`;
}

/** Whether the later crawl looked where it would have found this finding of the earlier one. */
function wasChecked({ id, url, target }: Finding, sides: Sides, later: Later, { mode, config }: Plan): boolean {
  if (later.skippedAudits.includes(id)) return false;
  if (sides.isDropped(url)) return true;
  if (isRenderAudit(id) && sides.after(url)?.notSampled) return false;
  const old = sides.before(url);
  // A sitemap or robots.txt has no row, and is read before anything else.
  if (!old) return mode === 'site' && later.complete && later.unreadSitemaps === 0;
  if (later.unreadSitemaps > 0 && old.isListed && !sides.after(url)?.isListed) return false;
  if (!isSettled(url, sides)) return false;
  if (target === undefined) return true;
  if (later.scope.includes(hostOf(target))) return isSettled(target, sides);
  return later.complete && (id === 'broken-link' ? config.checkExternal : config.thirdParty);
}

function isSettled(url: string, sides: Sides): boolean {
  const { hops, finalUrl } = redirectChain(url, (from) => sides.after(from)?.redirectsTo);
  return [...hops, finalUrl].every((step) => {
    return sides.after(step)?.isReached ?? (sides.isDropped(step) || !sides.before(step));
  });
}
