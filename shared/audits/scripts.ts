// How a page's scripts fared, and whether the crawl itself may be to blame.
import type { Fetched, RenderResource } from '../model/records.ts';

const unloaded = ({ render }: Fetched): RenderResource[] =>
  (render?.resources ?? []).filter(
    ({ type, outcome }) => (type === 'script' || type === 'xhr') && (outcome === 'skipped' || outcome === 'failed'),
  );

const isTracker = ({ code }: RenderResource): boolean => code === 'not-rendered';

/** Whether the render went without a script or its data, for a reason that may not hold for Google. */
export const missedScripts = (page: Fetched): boolean => !unloaded(page).every(isTracker);

/** Whether it went without analytics or advertising, as most renders do, and as Google's may. */
export const missedTrackers = (page: Fetched): boolean => unloaded(page).some(isTracker);
