import { AUDITS_BY_ID, isRenderAudit } from '../audits/catalog.ts';
import { plural } from '../formats/wording.ts';
import type { Summary } from '../model/results.ts';

/** The audits that could not check every page, because `--render sample` left some unrendered. */
export const sampledAuditsOf = ({ urls }: Summary): string[] =>
  urls.notSampled ? [...AUDITS_BY_ID.keys()].filter(isRenderAudit) : [];

/** What a crawl could not look for, in words. */
export function skippedTitlesOf(summary: Summary): string[] {
  const titleOf = (id: string): string => AUDITS_BY_ID.get(id)?.title ?? id;
  const where = `on the ${plural(summary.urls.notSampled ?? 0, 'page')} left out of the render sample`;
  return [...summary.skippedAudits.map(titleOf), ...sampledAuditsOf(summary).map((id) => `${titleOf(id)} (${where})`)];
}
