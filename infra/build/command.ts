import { globSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { build } from 'esbuild';
import manifest from '../../package.json' with { type: 'json' };
import { NOTICES_FILE, noticesOf } from './notices.ts';
import { nodeBundle } from './options.ts';

/**
 * The only libraries that are not loaded from node_modules. Every crawl needs them, and each comes as dozens of small
 * modules, which take 10 to 30 ms to load one by one. They are pure, and package.json pins them, so that `npm audit`
 * reports on the very versions that are bundled.
 */
const BUNDLED = [
  'zod',
  'hyparquet-writer',
  '@exodus/bytes',
  'csv-stringify',
  'entities',
  // One file, but it would load a second copy of @exodus/bytes.
  'html-encoding-sniffer',
];

/** Bundles the command, the library and their worker threads into one flat folder, split at each lazy import. */
export async function buildCommand(): Promise<void> {
  for (const stale of globSync('dist/{chunk-*,*.worker}.js')) rmSync(stale);
  const workers = globSync('{functions,infra,shared}/**/*.worker.ts').map((file) => ({
    in: file,
    out: basename(file, '.ts'),
  }));
  const { metafile } = await build({
    ...nodeBundle,
    entryPoints: [{ in: 'infra/cli/main.ts', out: 'cli' }, { in: 'infra/library.ts', out: 'library' }, ...workers],
    outdir: 'dist',
    splitting: true,
    chunkNames: 'chunk-[hash]',
    external: Object.keys(manifest.dependencies).filter((name) => !BUNDLED.includes(name)),
  });
  writeFileSync(`dist/${NOTICES_FILE}`, noticesOf(Object.values(metafile.outputs)));
}
