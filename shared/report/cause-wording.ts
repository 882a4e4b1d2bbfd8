// Causes in words, the same wherever they are shown.
import { count, plural, quoted } from '../formats/wording.ts';
import type { Cause, Causes, RankedBy, Weights } from '../model/causes.ts';
import type { Summary } from '../model/results.ts';
import { shortUrl } from './html/format.ts';

/** Each follows "by". */
export const RANKINGS: Readonly<Record<RankedBy, string>> = {
  clicks: 'clicks from Google',
  googlebotHits: 'Googlebot’s hits',
  linkScore: 'link score',
  urls: 'URLs affected',
};

/** In its place, a report passes the `mark` that sets a site's own text apart. */
const asItIs = (text: string): string => text;

/** Undefined for a crawl with no causes, and for one that an older botsight judged. */
export const rankedByIn = ({ findings }: Summary): RankedBy | undefined => findings[0]?.causes?.rankedBy;

/** The target or the segment. A cause with neither, or with one URL in its segment, is named by that URL. */
export function subjectOf({ target, segment, urls, example }: Cause, origin: string): string {
  return segment && urls > 1 ? segment : shortUrl(target ?? example, origin);
}

/** Such as "in the footer of 406 pages", "loaded on 3 pages" or "14 URLs". */
export function spreadOf(cause: Cause, verb: Causes['verb']): string {
  const { target, urls, urlsWithPosition } = cause;
  if (!target) return plural(urls, 'URL');
  const others = urls - (urlsWithPosition ?? urls);
  return placeOf(cause, verb) + (others > 0 ? `, and elsewhere on ${count(others)} more` : '');
}

function placeOf({ position, urlsWithPosition, urls }: Cause, verb: Causes['verb']): string {
  const pages = plural(urlsWithPosition ?? urls, 'page');
  return position ? `in the ${position === 'aside' ? 'sidebar' : position} of ${pages}` : `${verb} on ${pages}`;
}

/** Causes rank by the sum of their link scores, but only the average is on the scale that readers know. */
export function shownWeightOf(cause: Cause, name: keyof Weights): number | null {
  const sum = cause[name];
  return sum !== null && name === 'linkScore' ? sum / cause.urls : sum;
}

/** What it was ranked by. Empty where that is not known of its URLs, or is only their count. */
export function describeWeight(cause: Cause, rankedBy: RankedBy): string {
  const weight = rankedBy === 'urls' ? null : shownWeightOf(cause, rankedBy);
  if (weight === null) return '';
  if (rankedBy === 'linkScore') return `${cause.urls > 1 ? 'average ' : ''}link score ${count(weight)}`;
  return plural(weight, rankedBy === 'clicks' ? 'click' : 'Googlebot hit');
}

/** Such as "/returns “Returns”: in the footer of 406 pages (1,200 clicks)". */
export function causeLine(cause: Cause, { rankedBy, verb }: Causes, origin: string, mark = asItIs): string {
  const label = subjectOf(cause, origin) + (cause.text ? ` ${quoted(cause.text)}` : '');
  const spread = cause.target || cause.urls > 1 ? `: ${spreadOf(cause, verb)}` : '';
  const weight = describeWeight(cause, rankedBy);
  return `${mark(label)}${spread}${weight && ` (${weight})`}`;
}

/** A line for each of an audit's first causes, and one for the rest. */
export function causeLines(causes: Causes, origin: string, mark = asItIs): string[] {
  const rest = causes.count - causes.top.length;
  const lines = causes.top.map((cause) => causeLine(cause, causes, origin, mark));
  return rest > 0 ? [...lines, `and ${count(rest)} more: export with --format tickets for all`] : lines;
}

/** Such as "8 broken URLs; one is in the navigation of 406 pages", or "14 URLs in 2 segments". */
export function describeCauses(urls: number, causes: Causes | undefined, mark = asItIs): string {
  const [widest] = causes?.top.toSorted((a, b) => b.urls - a.urls) ?? [];
  if (!causes || !widest) return plural(urls, 'URL');
  if (!causes.noun || (causes.count === 1 && !widest.target)) {
    if (widest.text && causes.count > 1) return `${plural(urls, 'URL')}, with ${plural(causes.count, 'cause')}`;
    if (!widest.segment || urls === 1) return plural(urls, 'URL');
    return `${plural(urls, 'URL')} in ${causes.count > 1 ? plural(causes.count, 'segment') : mark(widest.segment)}`;
  }
  // Some audits name a target only where the fault is on another page.
  if (causes.top.some(({ target }) => !target)) return `${plural(urls, 'URL')}, with ${plural(causes.count, 'cause')}`;
  const targets = plural(causes.count, causes.noun);
  if (causes.count === 1) return `${targets}, ${spreadOf(widest, causes.verb)}`;
  if (widest.urls === 1) return `${targets}, ${causes.verb} on ${plural(urls, 'page')}`;
  return `${targets}; one is ${placeOf(widest, causes.verb)}`;
}

/** The first causes of all audits. Up to ten are exact, since each audit keeps that many. */
export function firstCauses(
  { findings }: Summary,
  limit: number,
): { first: { cause: Cause; among: Causes }[]; total: number } {
  const all = findings.flatMap(({ causes }) => causes ?? []);
  const ranked = all.flatMap((among) => among.top.map((cause) => ({ cause, among })));
  ranked.sort((a, b) => a.cause.rank - b.cause.rank);
  return { first: ranked.slice(0, limit), total: all.reduce((total, causes) => total + causes.count, 0) };
}
