// Lambda starts Node with a heap that may take all of the function's memory. But most of a large judging's memory is
// typed arrays, which lie outside the heap. A function cannot choose Node's flags, so these are set while it runs.
import { PerformanceObserver } from 'node:perf_hooks';
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** It would grow to 512 MB. With much less than this, collecting takes most of the time. */
const YOUNG_GENERATION_BYTES = 60_000_000;

export function limitYoungGeneration(): void {
  new PerformanceObserver(() => {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space');
    const mayGrow = (young?.space_size ?? 0) < YOUNG_GENERATION_BYTES;
    setFlagsFromString(`--semi-space-growth-factor=${mayGrow ? 2 : 1}`);
  }).observe({ entryTypes: ['gc'] });
}

/** A warm function still holds the last step's index, and V8 sees no reason to free it before the next one is read. */
export function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc')();
}
