#!/usr/bin/env node
// The installed command.
import module from 'node:module';
import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { cacheFolder, endWithLauncher, isNewEnough, runOnNode, WITH_CHANNEL } from './node.mjs';

endWithLauncher();
if (isNewEnough) {
  // Threads take it from the environment.
  process.env.NODE_COMPILE_CACHE ??= `${cacheFolder}/compiled`;
  const isCrawl = process.argv[2] === 'crawl';
  // With no core to spare, V8's slowest compiler takes its time from the crawl. So it gets only the hottest functions.
  if (isCrawl && availableParallelism() <= 2)
    process.getBuiltinModule('node:v8').setFlagsFromString('--invocation-count-for-turbofan=50000');
  module.enableCompileCache();
  await import(new URL(`../../dist/${isCrawl ? 'cli-crawl' : 'cli'}.js`, import.meta.url).href);
} else {
  process.exitCode = await runOnNode([fileURLToPath(import.meta.url), ...process.argv.slice(2)], WITH_CHANNEL);
}
