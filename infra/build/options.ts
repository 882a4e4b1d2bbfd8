import type { BuildOptions, Plugin } from 'esbuild';
import { inlinePlugin } from './inline.ts';

/**
 * An import of one of Node's modules reads all its exports, and some of these are slow to make: `node:http` loads a second
 * undici for its WebSocket. Bundled as CommonJS, only those that are used are read.
 */
const lazyBuiltins: Plugin = {
  name: 'lazy-builtins',
  setup(bundler): void {
    bundler.onResolve({ filter: /^node:(http|process|tls|util)$/ }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: 'builtin' } : undefined,
    );
    bundler.onLoad({ filter: /^/, namespace: 'builtin' }, ({ path }) => ({
      contents: `module.exports = process.getBuiltinModule('${path}');`,
    }));
  },
};

/** What every Node bundle has in common. */
export const nodeBundle = {
  bundle: true,
  metafile: true,
  platform: 'node',
  target: 'node24',
  format: 'esm',
  mainFields: ['module', 'main'],
  // Names stay, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  logLevel: 'warning',
  plugins: [inlinePlugin, lazyBuiltins],
} satisfies BuildOptions;
