import type { Extracted } from './extract.ts';
import type { LostTag, PageFacts, PastCut } from './facts.ts';
import { LIMITS, label } from './limits.ts';

/** What `whole` has and `kept`, the same page up to the byte cap, lacks. */
export function describePastCut(
  kept: Extracted,
  whole: Extracted,
  tail: { bytes: number; complete: boolean },
): PastCut {
  const [before, after] = [kept.facts, whole.facts];
  const added = (itemsOf: (page: PageFacts) => string[]): string[] => [
    ...new Set(itemsOf(after)).difference(new Set(itemsOf(before))),
  ];
  const links = added((page) => page.links.map((link) => link.url));
  // Both lists are in document order, and a block that the cut goes through has lost its types.
  const lostData = after.structuredData.filter((_, index) => !before.structuredData[index]?.types.length);
  return {
    bytes: tail.bytes,
    complete: tail.complete,
    linkCount: links.length,
    links,
    structuredData: [...new Set(lostData.flatMap((block) => block.types))],
    canonical: added((page) => page.canonicals.map((canonical) => canonical.url))[0] ?? null,
    words: Math.max(0, after.text.words - before.text.words),
    firstWords: before.text.hash === after.text.hash ? '' : firstLostWords(kept.mainText, whole.mainText),
    // A heading that the cut goes through is in both lists, with different text.
    headings: after.headings.filter(({ text }, index) => text && text !== before.headings[index]?.text),
    tags: Object.entries(TAGS).flatMap(([kind, valuesOf]) =>
      added(valuesOf).map((value) => ({ kind: kind as LostTag['kind'], value })),
    ),
  };
}

const resourcesOf = (type: string) => (page: PageFacts) =>
  page.resources.filter((resource) => resource.type === type).map(({ url }) => url);

const TAGS: Record<LostTag['kind'], (page: PageFacts) => string[]> = {
  robots: ({ robotsMeta }) => robotsMeta.map(({ name, content }) => `${name}: ${content}`),
  refresh: ({ refresh }) => (refresh ? [refresh.url] : []),
  title: ({ title }) => (title ? [title] : []),
  description: ({ description }) => (description ? [description] : []),
  hreflang: ({ hreflang }) => hreflang.map(({ lang, url }) => `${lang}: ${url}`),
  script: resourcesOf('script'),
  stylesheet: resourcesOf('stylesheet'),
  frame: resourcesOf('frame'),
  video: resourcesOf('video'),
  image: resourcesOf('image'),
};

/** A word that the cut goes through is among them. */
function firstLostWords(kept: string, whole: string): string {
  let start = 0;
  while (start < kept.length && kept[start] === whole[start]) start++;
  const splitWord = /\S/.test(whole.charAt(start))
    ? /\S{0,30}$/u.exec(whole.slice(Math.max(0, start - 64), start))
    : null;
  return label((splitWord?.[0] ?? '') + whole.slice(start, start + 2 * LIMITS.labelChars)).trimEnd();
}
