import { rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build } from 'esbuild';
import { STAGES } from '../../shared/pipeline/topology.ts';
import { NOTICES_FILE, noticesOf } from './notices.ts';
import { nodeBundle } from './options.ts';

/** Bundles the Lambda functions, the CDK construct and the CDK app. */
export async function buildStack(): Promise<void> {
  await Promise.all([
    buildFunctions(),
    build({
      ...nodeBundle,
      entryPoints: { cdk: 'infra/cdk/index.ts', 'cdk-app': 'infra/cdk/app.ts' },
      outdir: 'dist',
      packages: 'external',
    }),
  ]);
}

/** A function has no node_modules, so each is one file with all its libraries, beside their notices. */
async function buildFunctions(): Promise<void> {
  rmSync('dist/lambda', { recursive: true, force: true });
  const { metafile } = await build({
    ...nodeBundle,
    entryPoints: STAGES.map((stage) => `functions/${stage}/handler.ts`),
    outdir: 'dist/lambda',
    // With no package.json beside them, only the extension tells Node that these are modules.
    outExtension: { '.js': '.mjs' },
    // CommonJS libraries, such as undici, require Node's own modules.
    banner: {
      js: "import { createRequire as __createRequire } from 'node:module'; const require = __createRequire(import.meta.url);",
    },
  });
  for (const [file, output] of Object.entries(metafile.outputs)) {
    writeFileSync(join(dirname(file), NOTICES_FILE), noticesOf([output]));
  }
}
