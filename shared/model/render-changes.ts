// Whether a render showed anything that an audit reads and the HTML alone does not tell.
import { isDeepStrictEqual } from 'node:util';
import type { PageFacts } from '../formats/html/facts.ts';
import { hashOfPlace, unpackPlaces } from '../formats/html/fragments.ts';
import type { Fetched, Render, RenderResource, UrlRecord } from './records.ts';

export const MANY_PREFETCHES = 10;

const COMPARED: readonly (keyof PageFacts)[] = [
  'title',
  'description',
  'lang',
  'viewport',
  'headings',
  'uncrawlableLinks',
  'canonicals',
  'hreflang',
  'mobileAlternate',
  'feeds',
  'robotsMeta',
  'refresh',
  'structuredData',
  'richResults',
];

/** Routers add these for screen readers, and no link leads to them. */
const ANNOUNCER_IDS = ['svelte-announcer', '__next-route-announcer__'];

export function uncaughtErrorOf({ render }: Pick<Fetched, 'render'>): string | undefined {
  return render?.console.find(({ level, text }) => level === 'error' && /^Uncaught\b/.test(text))?.text;
}

/** False for a page that was not rendered. */
export function renderChanges(url: string, { raw, render }: Pick<Fetched, 'raw' | 'render'>): boolean {
  if (!raw || !render) return false;
  if (!render.facts || hadTrouble(render) || differ(raw, render.facts)) return true;
  const loaded = [...render.resources, ...render.facts.resources];
  return url.startsWith('https:') && loaded.some((resource) => resource.url.startsWith('http:'));
}

/** On either device. */
export const isChangedByRender = (record: UrlRecord): boolean =>
  [record, record.counterpart].some((view) => view?.outcome === 'fetched' && renderChanges(view.url, view));

function hadTrouble(render: Render): boolean {
  const { incomplete, redirectTo, prefetches = 0, resources } = render;
  const hasFailed = !!incomplete || !!uncaughtErrorOf({ render }) || resources.some(isFaulty);
  return hasFailed || !!redirectTo || prefetches >= MANY_PREFETCHES;
}

function isFaulty({ type, outcome, status = 0, truncated }: RenderResource): boolean {
  // An API may answer 404 to say that there is nothing.
  return outcome === 'blocked' || outcome === 'failed' || !!truncated || status >= (type === 'xhr' ? 500 : 400);
}

function differ(raw: PageFacts, rendered: PageFacts): boolean {
  const [rawPlaces, places] = [placesOf(raw), placesOf(rendered)];
  return (
    raw.text.hash !== rendered.text.hash ||
    !isDeepStrictEqual(comparedOf(raw), comparedOf(rendered)) ||
    // Google takes links and files from both versions, so only new ones count.
    !referencesOf(rendered).isSubsetOf(referencesOf(raw)) ||
    !places.isSubsetOf(rawPlaces.union(new Set(ANNOUNCER_IDS.map(hashOfPlace))))
  );
}

/** Through JSON, since facts that have been stored lack the undefined fields of fresh ones. */
const comparedOf = (facts: PageFacts): unknown =>
  JSON.parse(JSON.stringify([COMPARED.map((field) => facts[field]), facts.fragments?.linked]));

const placesOf = ({ fragments }: PageFacts): Set<number> => new Set(unpackPlaces(fragments?.places ?? ''));

/** A script or stylesheet that loads well matters only by what it does. */
function referencesOf({ links, resources }: PageFacts): Set<string> {
  const files = resources.filter(({ type }) => type !== 'script' && type !== 'stylesheet');
  return new Set([
    ...links.map(({ url, nofollow = false }) => `${url} ${nofollow}`),
    ...files.map(({ url, alt }) => `${url} ${alt === null}`),
  ]);
}
