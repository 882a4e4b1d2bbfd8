// Where the stack differs on LocalStack, which a synth knows by the endpoint that it would deploy to.
import { Architecture } from 'aws-cdk-lib/aws-lambda';
import type { Stage } from '../../shared/pipeline/topology.ts';

export function deploysToLocalStack(): boolean {
  return /localstack|:4566\b/.test(process.env.AWS_ENDPOINT_URL ?? '');
}

/**
 * Arm costs a fifth less, but the Chromium in the npm package is built for x86. LocalStack runs a function in a
 * container on this machine, which has to emulate any processor but its own.
 */
export function architectureOf(stage: Stage): Architecture {
  const runsArm = !deploysToLocalStack() || process.arch === 'arm64';
  return runsArm && stage !== 'render' ? Architecture.ARM_64 : Architecture.X86_64;
}
