import type { CrawlConfig } from '../../model/config.ts';
import { isRequiredOn } from '../../model/extraction.ts';
import { customValue, type ExtractionCounts, type Finding, type PageRow } from '../../model/results.ts';

type Counting = { -readonly [Field in keyof ExtractionCounts]: ExtractionCounts[Field] };

export class ExtractionTally {
  readonly #rules: readonly { rule: CrawlConfig['extract'][string]; counts: Counting }[];

  constructor(rules: CrawlConfig['extract']) {
    this.#rules = Object.entries(rules).map(([name, rule]) => ({
      rule,
      counts: { name, pages: 0, found: 0, failed: 0, required: rule.required ? { pages: 0, missing: 0 } : null },
    }));
  }

  add(row: PageRow, findings: readonly Finding[]): void {
    if (this.#rules.length === 0 || row.kind !== 'page') return;
    const wasTried = Object.keys(row.custom).length > 0 || findings.some(({ id }) => id === 'extraction-failed');
    for (const { rule, counts } of wasTried ? this.#rules : []) {
      const value = customValue(row, counts.name);
      const [failed, found] = [value === undefined, !!value];
      counts.pages++;
      if (failed) counts.failed++;
      if (found) counts.found++;
      if (counts.required && isRequiredOn(rule, row)) {
        const { pages, missing } = counts.required;
        counts.required = { pages: pages + 1, missing: missing + Number(!failed && !found) };
      }
    }
  }

  result(): ExtractionCounts[] {
    return this.#rules.map(({ counts }) => counts);
  }
}
