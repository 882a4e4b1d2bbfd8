// Which URLs of an earlier crawl, for certain, nothing links to or lists any more.
import type { Plan } from '../../model/plan.ts';
import { sharedBytes } from '../compact/column.ts';
import type { CrawlWithGraph } from '../index/indexed-crawl.ts';
import { nodesOf } from '../index/nodes.ts';
import { kindOf } from '../verdict.ts';
import { isReached, isReferenced, type Outlined, readOutline } from './outline.ts';
import { hostsOf, rebaser } from './rebase.ts';

export interface LaterCrawl extends Outlined {
  readonly plan: Plan;
}

/** For each of the earlier crawl's ids, 1 or 0. */
export function findDropped({ crawl: earlier, graph }: CrawlWithGraph, later: LaterCrawl): Uint8Array {
  const { count } = earlier.index;
  const dropped = sharedBytes(count);
  const { complete, unreadSitemaps } = later;
  if (!complete || later.plan.mode !== earlier.plan.mode) return dropped;

  const { assets, render } = later.plan.config;
  const [rebase, laterRows] = [rebaser(hostsOf(earlier), later), readOutline(later.outline)];
  const unread = new Uint8Array(count);
  for (const old of nodesOf(earlier.index).rows()) {
    const now = laterRows.rowAt(rebase(old.url));
    const lostSitemap = old.sitemap !== null && unreadSitemaps > 0;
    const wouldBeSeen = (assets || kindOf(old) === 'page') && !lostSitemap;
    const lacksRender = render === 'never' ? old.result.rendered : old.result.renderChanges && !!now?.notSampled;
    const hidesLinks = now && isReached(old) && (!now.isReached || lacksRender);
    dropped[old.id] = Number(isReferenced(old) && !now?.isReferenced && wouldBeSeen);
    unread[old.id] = Number(hidesLinks || lostSitemap);
  }

  // Whatever the earlier crawl found by way of a page that this one could not read may still be linked there.
  const behind = graph.reach(
    count,
    unread.keys().filter((id) => unread[id]),
    (to) => dropped[to] === 1,
  );
  for (let id = 0; id < count; id++) if (behind[id]) dropped[id] = 0;
  return dropped;
}
