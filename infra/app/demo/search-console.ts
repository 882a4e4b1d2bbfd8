// Made-up exports of the shop's Search Console, in the layout of real ones.
import { DAY_MS, dayOf } from '../../../shared/formats/days.ts';

/** The path, its clicks, its impressions and its position. */
const TRAFFIC = [
  ['/', 2140, 19_800, 2.1],
  ['/tents/', 860, 21_300, 6.4],
  // Its noindex is newer than Google's last visit.
  ['/stoves/', 615, 14_900, 5.2],
  ['/packs/', 480, 16_200, 8.8],
  ['/tents/ridgeline-solo', 305, 4100, 3.7],
  ['/journal/pitching-in-high-wind', 270, 8800, 4.5],
  ['/packs/alpine-haul-bag', 95, 1900, 7.3],
  // Nothing on the site leads to it.
  ['/summer-catalogue', 60, 2600, 12.9],
  ['/stoves/ember-gas-stove', 45, 1300, 9.6],
] as const;

const LAST_CRAWLED_MS_AGO = 10 * DAY_MS;

const lines = (rows: readonly string[]): string => `${rows.join('\n')}\n`;

/** By file name: the pages of Performance, and the indexed pages of Page indexing with the sheet that says so. */
export function searchConsoleFiles(origin: string, now: number): Record<string, string> {
  const day = dayOf(now - LAST_CRAWLED_MS_AGO);
  const performance = TRAFFIC.map(([path, clicks, impressions, position]) =>
    [origin + path, clicks, impressions, `${((100 * clicks) / impressions).toFixed(2)}%`, position].join(),
  );
  return {
    'Pages.csv': lines(['Top pages,Clicks,Impressions,CTR,Position', ...performance]),
    'Table.csv': lines(['URL,Last crawled', ...TRAFFIC.map(([path]) => `${origin}${path},${day}`)]),
    'Metadata.csv': lines(['Property,Value', 'Sitemap,All known pages']),
  };
}
