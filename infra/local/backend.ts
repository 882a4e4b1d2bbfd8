import { existsSync, readdirSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UsageError, WorkError } from '../../shared/model/errors.ts';
import type { Plan } from '../../shared/model/plan.ts';
import { newCrawlId, resumeCrawl, startCrawl, stopCrawl } from '../../shared/pipeline/control.ts';
import { checkOneSite, createPlan } from '../../shared/pipeline/create-plan.ts';
import { KEYS } from '../../shared/store/layout.ts';
import { writeJson } from '../../shared/store/packing.ts';
import { openStoredCrawl, readPlan } from '../../shared/store/stored-crawl.ts';
import { readSeedOrigins } from '../../shared/store/stored-list.ts';
import { readResults } from '../../shared/store/stored-results.ts';
import type { Backend, CrawlResult, CrawlStatus } from '../app/backend.ts';
import { fileBlobs } from './file-blobs.ts';
import { checkUnused, defaultFolder, isTaken, LAST_ERROR, openTable, progressIn, takeFolder } from './folder.ts';
import { type LocalRun, runLocally } from './runtime.ts';

export const localBackend: Backend = {
  async crawl({ request, credentials, proxy, out }, watch) {
    if (request.config.secret && !request.needsCredentials) {
      throw new UsageError('Only a stack reads secret. Here, give the credentials with --auth or --header.');
    }
    const { previous } = request;
    // A previous crawl that cannot be compared with is better refused now than after the crawl.
    if (previous) await readResults((await openStoredCrawl(fileBlobs(previous), previous)).blobs, previous);
    const plan = createPlan(newCrawlId(Date.now()), { ...request, previous: previous && resolve(previous) });
    const folder = out ?? defaultFolder(request, plan.id);
    checkUnused(folder);
    using _lock = takeFolder(folder);
    // Another process may have come and gone since the first look.
    checkUnused(folder);
    return await run({
      ...watch,
      folder,
      plan,
      credentials,
      proxy,
      begin: (ports) => startCrawl(ports, plan, request.list),
    });
  },

  async resume(folder, { credentials, proxy, out }, watch) {
    if (out !== undefined) throw new UsageError('--out goes with --stack. Here, a crawl continues in its own folder.');
    if (!folder) throw new UsageError('Name the folder of the crawl to resume.');
    const plan = await readPlan(fileBlobs(folder), folder);
    // A download has a crawl's results, but not its table.
    if (existsSync(join(folder, KEYS.manifest)) && (await statusOf(folder)).length === 0) {
      throw new UsageError(`This crawl ran on a stack. Continue it there: botsight resume ${plan.id} --stack NAME`);
    }
    const hasCredentials = Object.keys(credentials).length > 0;
    if (plan.needsCredentials && !hasCredentials)
      throw new UsageError(
        'This crawl used credentials, which are never stored. Give them again with --auth or --header.',
      );
    if (plan.ownUserAgent === !('user-agent' in credentials))
      throw new UsageError(
        `This crawl began ${plan.ownUserAgent ? 'with' : 'without'} a User-Agent header, and must end so.`,
      );
    if (plan.needsProxyLogin && !proxy)
      throw new UsageError('This crawl’s proxy has a password, which is never stored. Give it again with --proxy.');
    using _lock = takeFolder(folder);
    return await run({
      ...watch,
      folder,
      plan: hasCredentials && !plan.needsCredentials ? await addCredentials(folder, plan) : plan,
      credentials,
      proxy,
      begin: (ports) => resumeCrawl(ports, plan.id, true),
    });
  },

  async status(folder) {
    const folders = folder ? [folder] : readdirSync('.').filter((name) => existsSync(join(name, KEYS.plan)));
    const crawls = await Promise.all(folders.map(statusOf));
    return crawls.flat().sort((a, b) => b.startedAt - a.startedAt);
  },

  async stop(folder) {
    const running = (await this.status(folder)).filter((crawl) => crawl.running);
    for (const { name, id } of running) {
      using table = openTable(name);
      await stopCrawl(table, id);
    }
    return running;
  },
};

/** Only to get past what stopped the crawl: otherwise half of it would show a visitor's site, and half a member's. */
async function addCredentials(folder: string, plan: Plan): Promise<Plan> {
  const progress = await progressIn(folder, plan.id);
  const wasKeptOut = progress?.resumable && (progress.troubledHosts.length > 0 || progress.ending === 'failed');
  if (!wasKeptOut) throw new UsageError('This crawl began without credentials, and must end without them.');
  const blobs = fileBlobs(folder);
  checkOneSite(await readSeedOrigins(blobs, plan));
  const changed = { ...plan, needsCredentials: true };
  await writeJson(blobs, KEYS.plan, changed);
  return changed;
}

async function run(local: LocalRun): Promise<CrawlResult> {
  const { folder } = local;
  const blobs = fileBlobs(folder);
  await blobs.delete(LAST_ERROR);
  const { resumable } = await runLocally(local).catch(async (error: NodeJS.ErrnoException) => {
    // The disk may be what has failed.
    await blobs.put(LAST_ERROR, error.message).catch(() => {});
    const expected = error instanceof WorkError || error.syscall !== undefined || error.code === 'ERR_SQLITE_ERROR';
    if (!expected) throw error;
    const next = existsSync(join(folder, KEYS.plan))
      ? `\nNothing is lost. Once that is put right, run: botsight resume ${folder}`
      : '';
    throw new WorkError(`${error.message}${next}`, { cause: error });
  });
  return { out: folder, summary: (await readResults(blobs, folder)).summary, resumable };
}

/** Empty for a crawl that has yet to take its first step. */
async function statusOf(folder: string): Promise<CrawlStatus[]> {
  const { id } = await readPlan(fileBlobs(folder), folder);
  const progress = await progressIn(folder, id);
  if (!progress) return [];
  const error = progress.phase === 'done' ? undefined : (await fileBlobs(folder).get(LAST_ERROR))?.toString();
  return [{ ...progress, ...(error && { ending: 'failed', error }), name: folder, running: isTaken(folder) }];
}
