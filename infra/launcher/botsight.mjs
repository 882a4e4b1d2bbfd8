#!/usr/bin/env node
// The installed command.
import module from 'node:module';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { cacheFolder, endWithLauncher, isNewEnough, runOnNode, WITH_CHANNEL } from './node.mjs';

/** With no core to spare, V8's compilers take their time from the crawl. The slowest then gets only the hottest functions. */
const COMPILE_LESS =
  '--concurrent-maglev-max-threads=1 --concurrent-turbofan-max-threads=1 --invocation-count-for-turbofan=50000';

endWithLauncher();
if (isNewEnough) {
  // Threads take it from the environment.
  process.env.NODE_COMPILE_CACHE ??= `${cacheFolder}/compiled`;
  const isCrawl = process.argv[2] === 'crawl';
  if (isCrawl && availableParallelism() <= 2) process.getBuiltinModule('node:v8').setFlagsFromString(COMPILE_LESS);
  module.enableCompileCache();
  await import(new URL(`../../dist/${isCrawl ? 'cli-crawl' : 'cli'}.js`, import.meta.url).href);
} else {
  process.exitCode = await runOnNode([fileURLToPath(import.meta.url), ...process.argv.slice(2)], WITH_CHANNEL);
}
