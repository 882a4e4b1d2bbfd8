// CloudFront, load balancers and Firehose put the date in a log's name, so a listing can skip the years before a day.
import { DAY_MS, dayOf } from '../formats/days.ts';

/** As in 2026-05-31, 2026/05/31, 20260531 and year=2026/month=05/day=31. */
const DATED = /^(.*?(?<!\d))(20\d\d)([-/]?|\/month=)(\d\d)([-/]?|\/day=)(\d\d)/s;

/** How long after its date a file may still be written. CloudFront can be a day late. */
const LATE_MS = 2 * DAY_MS;

/**
 * The name after which to go on listing, for the files written since a time, given one that has been listed.
 * Undefined if that would skip nothing, or if this file does not bear out that names tell when files were written.
 */
export function nameToSkipTo(name: string, modifiedAt: number, since: number): string | undefined {
  const [, stem, year, beforeMonth, month, beforeDay, day] = DATED.exec(name) ?? [];
  const isWrittenThen = Math.abs(modifiedAt - Date.parse(`${year}-${month}-${day}`)) < LATE_MS;
  if (!isWrittenThen) return undefined;
  const [toYear, toMonth, toDay] = dayOf(since - LATE_MS).split('-');
  const target = `${stem}${toYear}${beforeMonth}${toMonth}${beforeDay}${toDay}`;
  return target > name ? target : undefined;
}
