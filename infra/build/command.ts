import { globSync, rmSync, writeFileSync } from 'node:fs';
import { basename, relative, resolve } from 'node:path';
import { build, type Metafile, type Plugin } from 'esbuild';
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

/** What every local crawl loads lazily. */
const LOCAL_BACKEND = resolve('infra/local/backend.ts');
const CRAWL_PARTS = [
  ...['app/crawl', 'app/crawl-options', 'cli/watch', 'cli/conclude', 'local/extraction-thread'].map((name) =>
    resolve(`infra/${name}.ts`),
  ),
  LOCAL_BACKEND,
];

/**
 * esbuild makes a file for each set of lazy imports that share code, and a crawl would spend 30 ms on opening a hundred.
 * Here all other lazy imports also bring the local backend, so they share all of its code, and it stays in one file.
 */
const crawlInFewFiles: Plugin = {
  name: 'crawl-in-few-files',
  setup(bundler): void {
    bundler.onResolve({ filter: /^\./ }, ({ kind, path, resolveDir }) => {
      const file = resolve(resolveDir, path);
      const isOther = kind === 'dynamic-import' && !CRAWL_PARTS.includes(file);
      return isOther ? { path: relative('', file), namespace: 'with-backend' } : undefined;
    });
    bundler.onLoad({ filter: /^/, namespace: 'with-backend' }, ({ path }) => ({
      contents: `import ${JSON.stringify(LOCAL_BACKEND)}; export * from ${JSON.stringify(resolve(path))};`,
      resolveDir: '.',
    }));
  },
};

/** Into one flat folder, split at each lazy import. */
async function bundle(
  entryPoints: Record<string, string>,
  ...plugins: Plugin[]
): Promise<Metafile['outputs'][string][]> {
  const { metafile } = await build({
    ...nodeBundle,
    entryPoints,
    outdir: 'dist',
    splitting: true,
    chunkNames: 'chunk-[hash]',
    plugins: [...nodeBundle.plugins, ...plugins],
    external: Object.keys(manifest.dependencies).filter((name) => !BUNDLED.includes(name)),
  });
  return Object.values(metafile.outputs);
}

/** Bundles the command, the library and their worker threads. `botsight crawl` gets a bundle of its own. */
export async function buildCommand(): Promise<void> {
  for (const stale of globSync('dist/{chunk-*,*.worker}.js')) rmSync(stale);
  const outputs = [
    await bundle({ cli: 'infra/cli/main.ts', library: 'infra/library.ts' }),
    await bundle({ 'cli-crawl': 'infra/cli/main.ts' }, crawlInFewFiles),
  ];
  for (const file of globSync('{functions,infra,shared}/**/*.worker.ts'))
    outputs.push(await bundle({ [basename(file, '.ts')]: file }));
  writeFileSync(`dist/${NOTICES_FILE}`, noticesOf(outputs.flat()));
}
