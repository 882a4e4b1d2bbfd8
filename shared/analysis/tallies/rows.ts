import { AUDITS_BY_ID } from '../../audits/catalog.ts';
import { COVERAGE } from '../../googlebot/coverage.ts';
import { Counter, countBy } from '../../model/counts.ts';
import type { ListResult, PageRow, SegmentCounts, Severity, Summary } from '../../model/results.ts';

const has = ({ findings }: PageRow, severity: Severity): boolean =>
  findings.some((id) => AUDITS_BY_ID.get(id)?.severity === severity);

export class RowTally {
  readonly #urls = { known: 0, pages: 0, indexable: 0, rendered: 0, fetched: 0, blocked: 0, failed: 0, skipped: 0 };
  readonly #sampling = new Counter();
  readonly #coverage = new Counter();
  readonly #depths = new Counter();
  readonly #segments = new Map<string, SegmentCounts>();

  add(row: PageRow): void {
    const urls = this.#urls;
    urls.known++;
    urls[row.outcome]++;
    if (row.kind === 'asset') return;
    urls.pages++;
    if (row.indexable) urls.indexable++;
    if (row.rendered) urls.rendered++;
    if (row.notSampled) this.#sampling.add('notSampled');
    if (row.renderReused) this.#sampling.add('renderReused');
    this.#coverage.add(row.coverage);
    this.#depths.add(String(row.depth ?? (row.notFollowed ? 'notFollowed' : 'unlinked')));

    const name = row.segment;
    const { pages = 0, notChecked = 0, indexable = 0, errors = 0, warnings = 0 } = this.#segments.get(name) ?? {};
    this.#segments.set(name, {
      name,
      pages: pages + 1,
      notChecked: notChecked + Number(row.coverage === COVERAGE.notCrawled),
      indexable: indexable + Number(row.indexable),
      errors: errors + Number(has(row, 'error')),
      warnings: warnings + Number(has(row, 'warning')),
    });
  }

  result(): Pick<Summary, 'urls' | 'coverage' | 'depths' | 'sections'> {
    const sections = [...this.#segments.values()].sort((a, b) => b.pages - a.pages);
    return {
      urls: { ...this.#urls, ...this.#sampling.result() },
      coverage: this.#coverage.result(),
      depths: this.#depths.result(),
      sections,
    };
  }
}

export function tallyList(list: readonly ListResult[]): Summary['list'] {
  return {
    rows: list.length,
    passed: list.filter(({ problems }) => problems.length === 0).length,
    expected: list.filter(({ matches }) => matches !== null).length,
    matched: list.filter(({ matches }) => matches).length,
    problems: countBy(
      list.flatMap(({ problems }) => problems),
      String,
    ),
  };
}
