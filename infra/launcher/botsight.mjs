#!/usr/bin/env node
// The installed command.
import module from 'node:module';
import { fileURLToPath } from 'node:url';
import { cacheFolder, endWithLauncher, isNewEnough, runOnNode, WITH_CHANNEL } from './node.mjs';

endWithLauncher();
if (isNewEnough) {
  // Threads take it from the environment.
  process.env.NODE_COMPILE_CACHE ??= `${cacheFolder}/compiled`;
  module.enableCompileCache();
  const bundle = process.argv[2] === 'crawl' ? 'cli-crawl' : 'cli';
  await import(new URL(`../../dist/${bundle}.js`, import.meta.url).href);
} else {
  process.exitCode = await runOnNode([fileURLToPath(import.meta.url), ...process.argv.slice(2)], WITH_CHANNEL);
}
