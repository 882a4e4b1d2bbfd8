import { AUDITS_BY_ID, SEVERITIES } from '../../audits/catalog.ts';
import type { Causes } from '../../model/causes.ts';
import { Counter } from '../../model/counts.ts';
import type { Finding, FindingGroup, Summary } from '../../model/results.ts';

const MAX_EXAMPLES = 10;

interface Tally {
  urls: number;
  readonly sections: Counter;
  readonly examples: FindingGroup['examples'][number][];
}

export class FindingTally {
  readonly #tallies = new Map<string, Tally>();
  #accepted = 0;

  /** Takes all the findings of one URL. A sitemap or robots.txt has no segment. */
  add(findings: readonly Finding[], segment?: string): void {
    const counted = new Set<string>();
    for (const { id, url, evidence, accepted } of findings) {
      if (accepted) this.#accepted++;
      if (accepted || counted.has(id)) continue;
      counted.add(id);
      const tally = this.#tallies.get(id) ?? { urls: 0, sections: new Counter(), examples: [] };
      this.#tallies.set(id, tally);
      if (segment) tally.sections.add(segment);
      if (tally.urls++ < MAX_EXAMPLES) tally.examples.push({ url, evidence });
    }
  }

  /** `causes` is by audit id. */
  result(causes: ReadonlyMap<string, Causes>): Pick<Summary, 'findings' | 'acceptedFindings'> {
    const groups = [...AUDITS_BY_ID.values()].flatMap(({ id, severity, title, why, fix }) => {
      const tally = this.#tallies.get(id);
      return tally
        ? [{ id, severity, title, why, fix, ...tally, sections: tally.sections.result(), causes: causes.get(id) }]
        : [];
    });
    groups.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) || b.urls - a.urls);
    return { findings: groups, acceptedFindings: this.#accepted };
  }
}
