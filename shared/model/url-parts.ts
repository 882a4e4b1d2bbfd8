// Cuts a URL into the parts from which patterns are inferred.
import { hostOf, pathOf } from '../googlebot/url.ts';

export interface UrlParts {
  /** Without the labels that only name a version of the site, such as `www.` or `de.`. */
  readonly host: string;
  /** A first folder that may name a language or a country, such as `/de` or `/ch/fr`. Empty without one. */
  readonly locale: string;
  /** What follows it, each with its delimiter: `/shop`, `/index.php`, `?route=`, `product`. */
  readonly parts: readonly string[];
}

const VERSION_LABEL = /^(www\d?|m|[a-z]{2})\.(?=.+\.)/;
const LOCALE = /^(\/[a-z]{2}([-_][a-z]{2,4})?(?=\/|$)){1,2}/i;
/** Further pages and other forms of a page belong with it. */
const VIEW_OF_PAGE = /(\/(page\/\d+|comment-page-\d+|feed|amp|index\.html?))?\/?$/;
/** Elsewhere a query only sorts, filters or tracks. */
const CHOOSES_BY_QUERY = /^(\/[a-z]*|.*\.(php|aspx?|jsp|cgi|cfm|do|pl))$/i;
const FIRST_PARAMETER = /^(\?[^=&]+=)([^&]*)/;

export function partsOf(url: string): UrlParts {
  const target = pathOf(url);
  const [path = ''] = target.split('?', 1);
  const locale = LOCALE.exec(path)?.[0] ?? '';
  const rest = path.slice(locale.length);
  const parts = splitPath(rest.replace(VIEW_OF_PAGE, ''));
  if (target.length > path.length && CHOOSES_BY_QUERY.test(rest || '/'))
    parts.push(...(FIRST_PARAMETER.exec(target.slice(path.length))?.slice(1) ?? []));
  return { host: hostOf(url).replace(VERSION_LABEL, ''), locale, parts };
}

export const splitPath = (path: string): string[] => path.match(/\/[^/]*/g) ?? [];

/** A number, a date, a version or a key. */
export const isIdentifier = (part: string): boolean => /^\/?(v?\d[\d._-]*|[\da-f-]{16,})?$|\d{4}/i.test(part);

export const isYear = (part: string): boolean => /^\/20\d\d(-\d\d){0,2}$/.test(part);

/** The `/sql-` of `/sql-select.html`. A longer name is a headline, whose first word says nothing of its kind. */
export const stemOf = (part: string): string | undefined =>
  /^\/[a-z]+[-_](?=[^-_]+([-_][^-_]+){0,2}$)/i.exec(part)?.[0];
