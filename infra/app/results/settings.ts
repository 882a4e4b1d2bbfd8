// The options that only judging reads, and that a stored crawl can therefore be given afterwards.
import { hasStoredPages } from '../../../shared/analysis/extraction.ts';
import { describeRule } from '../../../shared/formats/extraction/rule.ts';
import { type CrawlConfig, crawlConfigSchema, parseInput } from '../../../shared/model/config.ts';
import { UsageError } from '../../../shared/model/errors.ts';
import { KEYS } from '../../../shared/store/layout.ts';
import { writeJson } from '../../../shared/store/packing.ts';
import { openStoredCrawl } from '../../../shared/store/stored-crawl.ts';
import { fileBlobs } from '../../local/file-blobs.ts';
import { takeFolder } from '../../local/folder.ts';
import { type CrawlOptions, checkSettings, crawlIn, optionsSchema } from '../crawl-options.ts';
import { fetchStoredPages } from './stored-pages.ts';

const NAMES = ['segments', 'extract', 'accept'] as const;

type Name = (typeof NAMES)[number];

export type SettingsOptions = Pick<CrawlOptions, Name | 'config' | 'name'>;

export type Settings = Partial<Pick<CrawlConfig, Name>>;

/** Only those that were given, since the others stay as the crawl has them. */
export async function readSettings({ config: file, name, ...given }: SettingsOptions): Promise<Settings> {
  const fromFile = await crawlIn(file, name);
  // All of the file is checked, so that a mistyped key is not taken for one that only a crawl reads.
  parseInput(optionsSchema, fromFile, file);
  const chosen = NAMES.flatMap((key) => ((given[key] ?? fromFile[key]) ? [[key, given[key] ?? fromFile[key]]] : []));
  if (file !== undefined && chosen.length === 0)
    throw new UsageError(`${file} has no segments, extract or accept, and only those apply to a stored crawl.`);
  const parsed = parseInput(crawlConfigSchema, Object.fromEntries(chosen));
  return Object.fromEntries(chosen.map(([key]) => [key, parsed[key as Name]]));
}

/** Each replaces the crawl's own. If one cannot be applied, nothing changes. */
export async function storeSettings(folder: string, settings: Settings): Promise<void> {
  if (Object.keys(settings).length === 0) return;
  const crawl = await openStoredCrawl(fileBlobs(folder), folder);
  const config = { ...crawl.plan.config, ...settings };
  await checkSettings(config);

  const known = Object.values(crawl.plan.config.extract).map(describeRule);
  const added = Object.entries(config.extract).find(([, rule]) => !known.includes(describeRule(rule)));
  if (added) await fetchStoredPages(folder);
  if (added && !(await hasStoredPages(crawl)))
    throw new UsageError(
      `extract.${added[0]} needs the crawl's pages, which are missing from ${folder}/warc. Put that folder back, or crawl again.`,
    );
  using _lock = takeFolder(folder);
  await writeJson(crawl.blobs, KEYS.plan, { ...crawl.plan, config });
}
