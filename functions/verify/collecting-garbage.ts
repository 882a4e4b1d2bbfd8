import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const COLLECT_AFTER_BYTES = 64_000_000;
const LOOK_EVERY_MS = 50;

/**
 * V8 is slow to free typed arrays: those of the step before, which a warm function still holds, and those that a step
 * has done with. So this collects garbage now, and whenever memory has grown by much, until it is disposed of.
 */
export function collectingGarbage(): Disposable {
  setFlagsFromString('--expose-gc');
  const collect: () => void = runInNewContext('gc');
  collect();
  let leastBytes = process.memoryUsage.rss();
  const timer = setInterval(() => {
    const bytes = process.memoryUsage.rss();
    leastBytes = Math.min(leastBytes, bytes);
    if (bytes < leastBytes + COLLECT_AFTER_BYTES) return;
    collect();
    leastBytes = process.memoryUsage.rss();
  }, LOOK_EVERY_MS);
  return { [Symbol.dispose]: () => clearInterval(timer) };
}
