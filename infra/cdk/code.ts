// The functions are bundled ahead of time, into dist/lambda, so that a synth needs neither Docker nor a bundler.
import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Stage as CdkStage, Names } from 'aws-cdk-lib';
import { Architecture, Code, LayerVersion } from 'aws-cdk-lib/aws-lambda';
import type { Construct } from 'constructs';
import type { Deployment } from '../../shared/pipeline/deployment.ts';
import type { Stage } from '../../shared/pipeline/topology.ts';
import { writeDeployment } from './deployment-files.ts';

const BUNDLES = fileURLToPath(new URL('lambda', import.meta.url));
const CHROMIUM_PACK = fileURLToPath(new URL('../bin', import.meta.resolve('@sparticuz/chromium')));

/** Where render finds Chromium's compressed files on Lambda. */
export const CHROMIUM_FOLDERS = { layer: '/opt', package: '/var/task/chromium' };

/** A stage's bundle, with the deployed config beside it: an environment holds only 4 KB. */
export function stageCode(scope: Construct, stage: Stage, deployment: Deployment, withChromium: boolean): Code {
  const folder = join(CdkStage.of(scope)?.outdir ?? 'cdk.out', `package.${Names.uniqueId(scope)}`);
  rmSync(folder, { recursive: true, force: true });
  cpSync(join(BUNDLES, stage), folder, { recursive: true });
  writeDeployment(folder, stage, deployment);
  if (withChromium) cpSync(CHROMIUM_PACK, join(folder, 'chromium'), { recursive: true });
  return Code.fromAsset(folder);
}

export function chromiumLayer(scope: Construct): LayerVersion {
  return new LayerVersion(scope, 'Chromium', {
    description: 'Chromium, from @sparticuz/chromium',
    code: Code.fromAsset(CHROMIUM_PACK),
    compatibleArchitectures: [Architecture.X86_64],
  });
}
