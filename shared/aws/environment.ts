// What a function is told by the stack that deployed it.
import { createReadStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DEPLOYMENT_FILE, type Deployment, listFileOf, type Variable } from '../pipeline/deployment.ts';

export function setting(name: Variable | 'LAMBDA_TASK_ROOT' | 'POWERTOOLS_SERVICE_NAME'): string {
  const value = process.env[name];
  if (!value) throw new Error(`The function's environment lacks ${name}.`);
  return value;
}

export function readDeployment(): Deployment {
  return JSON.parse(readFileSync(join(setting('LAMBDA_TASK_ROOT'), DEPLOYMENT_FILE), 'utf8'));
}

export function openScheduledList(scheduleIndex: number): AsyncIterable<Uint8Array> {
  return createReadStream(join(setting('LAMBDA_TASK_ROOT'), listFileOf(scheduleIndex)));
}
