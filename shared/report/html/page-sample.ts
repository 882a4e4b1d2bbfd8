import type { ReportPage, SampledPages } from './input.ts';

/** With these, the report stays quick to open, and a crawl of any size is sampled in bounded memory. */
const MAX_PAGES = 20_000;
const MAX_CHARACTERS = 16_000_000;
const EXAMPLES_PER_TOPIC = 100;
const FINDINGS_PER_AUDIT = 10;
/** Beyond those, shared by all pages. So a few pages with hundreds of broken links keep them all. */
const FURTHER_FINDINGS = 10_000;
const UNLINKED_DEPTH = 99;

type Candidate = Omit<ReportPage, 'inlinks'>;

interface Kept {
  readonly rank: number;
  readonly url: string;
  readonly json: string;
  readonly indexable: boolean;
  readonly isAbridged: boolean;
}

/** Chooses the pages that the report holds: examples of each finding and verdict, then the worst, then the shallowest. */
export class PageSample {
  readonly #examples = new Map<string, number>();
  readonly #kept: Kept[] = [];
  #characters = 0;
  #furtherFindings = 0;
  /** A page must rank below this to be worth keeping. */
  #cutOff = Number.POSITIVE_INFINITY;

  add(page: Candidate): void {
    const rank = this.#rank(page);
    if (rank >= this.#cutOff) return;
    const abridged = this.#abridge(page);
    const [{ url, indexable }, json] = [page.row, JSON.stringify(abridged)];
    this.#kept.push({ rank, url, json, indexable, isAbridged: abridged !== page });
    this.#characters += json.length;
    if (this.#exceeds(1.25)) this.#trim();
  }

  /** Of the pages that may be held. */
  urls(): string[] {
    this.#trim();
    return this.#kept.map(({ url }) => url);
  }

  /** With their inlinks the pages grow, so fewer may fit. */
  pages(inlinksOf: (url: string) => ReportPage['inlinks']): SampledPages {
    this.#trim();
    const json: string[] = [];
    let characters = 0;
    for (const page of this.#kept) {
      const whole = `${page.json.slice(0, -1)},"inlinks":${JSON.stringify(inlinksOf(page.url))}}`;
      characters += whole.length;
      if (characters > MAX_CHARACTERS) break;
      json.push(whole);
    }
    const held = this.#kept.slice(0, json.length);
    const firstIndexable = held.find(({ indexable }) => indexable)?.url;
    return { json, firstIndexable, isAbridged: held.some(({ isAbridged }) => isAbridged) };
  }

  /** The nth example of any topic ranks before the next example of every other, so that no topic crowds out another. */
  #rank({ row, findings }: Candidate): number {
    const nth = Math.min(...[row.coverage, ...row.findings].map((topic) => increment(this.#examples, topic)));
    if (nth <= EXAMPLES_PER_TOPIC) return nth - EXAMPLES_PER_TOPIC - 1;
    const worst = findings[0]?.severity;
    const tier = worst === 'error' ? 0 : worst === 'warning' ? 1 : row.kind === 'page' ? 2 : 3;
    return tier * (UNLINKED_DEPTH + 1) + Math.min(row.depth ?? UNLINKED_DEPTH, UNLINKED_DEPTH);
  }

  #abridge(page: Candidate): Candidate {
    if (page.findings.length <= FINDINGS_PER_AUDIT) return page;
    const [seen, omitted] = [new Map<string, number>(), new Map<string, number>()];
    const findings = page.findings.filter(({ id }) => {
      const isKept = increment(seen, id) <= FINDINGS_PER_AUDIT || ++this.#furtherFindings <= FURTHER_FINDINGS;
      if (!isKept) increment(omitted, id);
      return isKept;
    });
    return omitted.size > 0 ? { ...page, findings, omitted: Object.fromEntries(omitted) } : page;
  }

  #exceeds(share: number): boolean {
    return this.#kept.length > MAX_PAGES * share || this.#characters > MAX_CHARACTERS * share;
  }

  #trim(): void {
    this.#kept.sort((a, b) => a.rank - b.rank);
    while (this.#exceeds(1)) {
      const dropped = this.#kept.pop() as Kept;
      this.#characters -= dropped.json.length;
      this.#cutOff = dropped.rank;
    }
  }
}

function increment(counts: Map<string, number>, key: string): number {
  const count = (counts.get(key) ?? 0) + 1;
  counts.set(key, count);
  return count;
}
