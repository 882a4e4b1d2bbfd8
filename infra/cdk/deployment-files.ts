import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { DEPLOYMENT_FILE, type Deployment, listFileOf } from '../../shared/pipeline/deployment.ts';
import type { Stage } from '../../shared/pipeline/topology.ts';

/** Every function parses the config as it starts, so lists, which can have a million rows, are files of their own. */
export function writeDeployment(folder: string, stage: Stage, deployment: Deployment): void {
  const schedules = deployment.schedules.map(({ list, ...schedule }, index) => {
    if (list && stage === 'discover') {
      const lines = list.map((row) => Buffer.from(`${JSON.stringify(row)}\n`));
      writeFileSync(join(folder, listFileOf(index)), gzipSync(Buffer.concat(lines)));
    }
    return schedule;
  });
  writeFileSync(join(folder, DEPLOYMENT_FILE), JSON.stringify({ ...deployment, schedules }));
}
