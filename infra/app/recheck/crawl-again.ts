// Repeats as much of a crawl as one audit needs to judge some of its URLs.
import { type AuditInfo, comparesCrawls } from '../../../shared/audits/audit.ts';
import { CATALOG } from '../../../shared/audits/catalog.ts';
import { UsageError } from '../../../shared/model/errors.ts';
import type { Plan } from '../../../shared/model/plan.ts';
import { mayCarryCredentials } from '../../../shared/model/scope.ts';
import type { CrawlRequest } from '../../../shared/pipeline/create-plan.ts';
import { KEYS } from '../../../shared/store/layout.ts';
import { readList } from '../../../shared/store/stored-list.ts';
import type { JudgedCrawl } from '../../../shared/store/stored-results.ts';
import { localBackend } from '../../local/backend.ts';
import { fileBlobs } from '../../local/file-blobs.ts';
import type { Watch } from '../backend.ts';
import { type CrawlOptions, readCredentials } from '../crawl-options.ts';
import { rebuildResults } from '../results/folder.ts';

interface Repetition {
  readonly earlier: JudgedCrawl;
  readonly audit: AuditInfo;
  readonly urls: readonly string[];
  /** Other pages that the audit looks at to judge those. */
  readonly targets: readonly string[];
  readonly out: string;
}

const isComparison = ({ applies }: AuditInfo): boolean => applies === comparesCrawls;

/** A comparison crawls again all that the crawl before it knew. */
export const needsWholeSite = (audit: AuditInfo): boolean => audit.needsWholeSite ?? isComparison(audit);

export async function crawlAgain(
  repetition: Repetition,
  { auth, header, proxy, signal, onProgress }: Watch & Pick<CrawlOptions, 'auth' | 'header' | 'proxy'>,
): Promise<void> {
  const { earlier, audit, out } = repetition;
  const { plan } = earlier;
  const credentials = readCredentials({ auth, header: [header ?? []].flat() });
  const needsCredentials = Object.keys(credentials).length > 0;
  if ((plan.needsCredentials || plan.config.secret) && !needsCredentials)
    throw new UsageError('The crawl used credentials, which are never stored. Give them with --auth or --header.');
  if (plan.needsProxyLogin && !proxy)
    throw new UsageError('The crawl’s proxy has a password, which is never stored. Give it with --proxy.');

  const { list, ...part } = await partOf(repetition, needsCredentials);
  // A sample could pass over the very pages that are in question.
  const render = plan.config.render === 'sample' ? 'auto' : plan.config.render;
  const request: CrawlRequest = {
    // The new seeds are URLs that the site chose, so they must open no host that the user did not name.
    untrusted: true,
    config: { ...plan.config, ...part, render, allowHost: [...plan.namedHosts] },
    list,
    inspect: plan.mode === 'inspect',
    robotsTxt: plan.robotsTxt,
    previous: isComparison(audit) ? plan.previous : undefined,
    needsCredentials,
  };
  await localBackend.crawl({ request, credentials, proxy, out, stack: undefined }, { signal, onProgress });

  const clicks = await earlier.blobs.download(KEYS.imported('search'));
  if (!clicks) return;
  await fileBlobs(out).upload(KEYS.imported('search'), clicks);
  await rebuildResults(out);
}

/** What it changes of the crawl. With nothing, the whole crawl is repeated. */
async function partOf(
  { earlier: { plan, blobs }, audit, urls, targets }: Repetition,
  needsCredentials: boolean,
): Promise<Partial<Plan['config']> & Pick<CrawlRequest, 'list'>> {
  const list = await readList(blobs, plan);
  // A list's findings can be on a URL that a listed one redirects to, or names.
  if (list || plan.mode === 'inspect' || needsWholeSite(audit)) return { list };

  const { seeds } = plan.config;
  const isOfFile = [...CATALOG.sitemap, ...CATALOG.robots].some(({ id }) => id === audit.id);
  const pages = isOfFile ? [] : [...urls, ...targets];
  // Credentials go to every seed.
  if (needsCredentials && !pages.every((url) => seeds.some((seed) => mayCarryCredentials(seed, url)))) return {};
  const all = [...new Set([...seeds, ...pages])];
  return { seeds: all, maxDepth: 0, maxPages: plan.config.maxPages + all.length };
}
