// Lambda starts Node with a heap that may take all of the function's memory. But bodies, and the typed arrays of
// a large judging, lie outside the heap. A function cannot choose Node's flags, so these are set while it runs.
import { PerformanceObserver } from 'node:perf_hooks';
import { getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';

/** It would grow to 512 MB. With much less than this, collecting takes most of the time. */
const YOUNG_GENERATION_BYTES = 60_000_000;

export function limitYoungGeneration(): void {
  new PerformanceObserver(() => {
    const young = getHeapSpaceStatistics().find(({ space_name }) => space_name === 'new_space');
    const mayGrow = (young?.space_size ?? 0) < YOUNG_GENERATION_BYTES;
    setFlagsFromString(`--semi-space-growth-factor=${mayGrow ? 2 : 1}`);
  }).observe({ entryTypes: ['gc'] });
}

/** V8 would let garbage grow to more than what is in use, which for the largest pages is hundreds of megabytes. */
export function limitOldGeneration(): void {
  setFlagsFromString('--heap-growing-percent=30');
}
