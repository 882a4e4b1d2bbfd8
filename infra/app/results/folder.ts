// What can be done with the folder of a finished crawl. None of it needs the site.
import { mkdtempDisposable } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { compareCrawls, judgeCrawl } from '../../../shared/analysis/judge.ts';
import type { Diff } from '../../../shared/model/comparison.ts';
import type { Summary } from '../../../shared/model/results.ts';
import { openStoredCrawl } from '../../../shared/store/stored-crawl.ts';
import { type JudgedCrawl, readResults, readSummary } from '../../../shared/store/stored-results.ts';
import { fileBlobs } from '../../local/file-blobs.ts';
import { judgingThreads } from '../../local/judging-threads.ts';
import { finishInspection } from '../inspection.ts';

export async function openJudgedCrawl(folder: string): Promise<JudgedCrawl> {
  const crawl = await openStoredCrawl(fileBlobs(folder), folder);
  return { ...crawl, ...(await readResults(crawl.blobs, folder)) };
}

/** The stored comparison and cost stand: the previous crawl may be gone, and usage cannot be measured again. */
export async function rebuildResults(folder: string): Promise<Summary> {
  const crawl = await openStoredCrawl(fileBlobs(folder), folder);
  const earlier = await readSummary(crawl.blobs).catch(() => undefined);
  await using workers = judgingThreads();
  const summary = await judgeCrawl(crawl, { workers, cost: () => earlier?.cost });
  if (crawl.plan.mode === 'inspect') await finishInspection(folder);
  return summary;
}

export async function diffFolders(earlier: string, later: string): Promise<Diff & { readonly complete: boolean }> {
  const [before, after] = [
    await openStoredCrawl(fileBlobs(earlier), earlier),
    await openStoredCrawl(fileBlobs(later), later),
  ];
  await using scratch = await mkdtempDisposable(join(tmpdir(), 'botsight-diff-'));
  await using workers = judgingThreads();
  return await compareCrawls(before, after, fileBlobs(scratch.path), workers);
}
