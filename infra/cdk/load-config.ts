import { readFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { checkAccepted } from '../../shared/audits/accepted.ts';
import { checkRules } from '../../shared/formats/extraction/compile.ts';
import { parseUrlList } from '../../shared/formats/url-list.ts';
import { hostNameOf, parseInput } from '../../shared/model/config.ts';
import { UsageError } from '../../shared/model/errors.ts';
import { checkRequired } from '../../shared/model/extraction.ts';
import { type StackConfig, type StackConfigInput, stackConfigSchema } from '../../shared/model/stack-config.ts';
import { createPlan } from '../../shared/pipeline/create-plan.ts';
import type { Deployment, ScheduledCrawl } from '../../shared/pipeline/deployment.ts';
import { TOPOLOGY } from '../../shared/pipeline/topology.ts';
import { readConfigFile } from '../app/config-file.ts';
import { byStage } from './by-stage.ts';

/** Checks a config and reads the files that it names, so that a mistake fails the synth and not a crawl at night. */
export function loadConfig(source: string | StackConfigInput): { config: StackConfig; deployment: Deployment } {
  const file = typeof source === 'string' ? source : undefined;
  const config = parseInput(stackConfigSchema, file ? readConfigFile(file) : source, file);
  const schedules = config.crawls.map((crawl, index) => {
    try {
      return scheduledCrawl(crawl, dirname(file ?? '.'));
    } catch (error) {
      if (!(error instanceof UsageError)) throw error;
      throw new UsageError([file, `crawls[${index}]`, error.message].filter(Boolean).join(': '));
    }
  });
  const named = [...config.allowHost, ...schedules.flatMap(({ plan }) => plan.namedHosts)];
  const allowedHosts = [...new Set(named.flatMap((host) => hostNameOf(host) ?? []))];
  const stages = byStage((stage) => ({
    memoryMb: config.stages[stage].memoryMb ?? TOPOLOGY[stage].memoryMb,
    workers: config.stages[stage].workers ?? TOPOLOGY[stage].workers,
  }));
  const { retentionDays, logs } = config;
  return { config, deployment: { allowedHosts, schedules, retentionDays, stages, logs } };
}

function scheduledCrawl(crawl: StackConfig['crawls'][number], folder: string): ScheduledCrawl {
  const { name, schedule: _, robotsTxt: robotsFile, list: listFile, previous, ...config } = crawl;
  function read(key: string, path: string): Uint8Array {
    try {
      return readFileSync(resolve(folder, path));
    } catch (error) {
      throw new UsageError(`${key}: ${(error as Error).message}`);
    }
  }
  checkAccepted(config);
  checkRequired(config.extract, config.segments);
  checkRules(config.extract);
  const list = listFile === undefined ? undefined : parseUrlList(read('list', listFile), listFile);
  const robotsTxt = robotsFile === undefined ? undefined : new TextDecoder().decode(read('robotsTxt', robotsFile));
  const plan = createPlan(name, { config, list, robotsTxt, schedule: name, needsCredentials: false });
  return { plan, list, previous };
}
