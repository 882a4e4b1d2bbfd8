// A crawl's first step.
import { isSameSite } from '../../shared/model/scope.ts';
import type { StageContext } from '../../shared/pipeline/ports.ts';
import type { Blobs } from '../../shared/store/blobs.ts';
import { readManifest } from '../../shared/store/stored-crawl.ts';
import { readLiveUrls, readSeedOrigins, streamSeeds } from '../../shared/store/stored-list.ts';
import { looksLikeSitemap } from './admit.ts';
import type { Parts } from './parts.ts';

type Beginning = Parts<'plan' | 'scope' | 'admission' | 'frontier' | 'traps'>;

const FLUSH_EVERY = 10_000;

/** Queues the seeds, what the previous crawl found alive, and the sitemaps that the user named. */
export async function begin(parts: Beginning, blobs: StageContext['blobs']): Promise<void> {
  const { plan, scope, admission, frontier } = parts;
  const { seeds } = plan.config;
  scope.startFrom(await readSeedOrigins(blobs(plan.id), plan));

  if (plan.previous && plan.mode === 'site') await recall(parts, blobs(plan.previous), seeds);
  let count = 0;
  for await (const url of streamSeeds(blobs(plan.id), plan)) {
    admission.admit({ url, role: 'page', depth: 0, seed: true });
    if (++count % FLUSH_EVERY === 0) await frontier.flush();
  }
  const seededSitemaps = plan.mode === 'site' ? seeds.filter(looksLikeSitemap) : [];
  for (const url of [...plan.config.sitemap, ...seededSitemaps]) admission.admitSitemap({ url });
}

/** Google never forgets a URL, and so neither does a recrawl. */
async function recall(parts: Beginning, previous: Blobs, seeds: readonly string[]): Promise<void> {
  const { plan, scope, admission, frontier, traps } = parts;
  traps.inherit((await readManifest(previous))?.trapCounts ?? {});

  let count = 0;
  for await (const { url, role, depth, batch } of readLiveUrls(previous)) {
    // Scripts and API calls are found again through their pages, or are no longer in use.
    if (role === 'resource' || (role !== 'page' && !plan.config.assets)) continue;
    // At depth 0 are the seeds and their redirects, which may have brought a host into scope.
    const seed = depth === 0 || !scope.has(url) ? seeds.find((each) => isSameSite(each, url)) : undefined;
    if (seed) scope.followSeed(seed, url);
    const isSeed = (seed !== undefined && depth === 0) || seeds.includes(url) || undefined;
    admission.admit({ url, role, depth: isSeed ? 0 : (depth ?? 1), seed: isSeed, previousBatch: batch });
    if (++count % FLUSH_EVERY === 0) await frontier.flush();
  }
}
