// List mode: one result for each row of the user's list.
import { endsAt, isHomePage, type Route, routeOf } from '../audits/route.ts';
import type { Site } from '../audits/site.ts';
import { COVERAGE, type Coverage } from '../googlebot/coverage.ts';
import type { ListRow } from '../model/plan.ts';
import type { ListResult } from '../model/results.ts';
import { LIST_CSV } from '../report/csv-files.ts';
import type { Blobs } from '../store/blobs.ts';
import { FILES } from '../store/layout.ts';
import { writeJsonLines } from '../store/packing.ts';

const PROBLEM_OF_TARGET: Partial<Record<Coverage, string>> = {
  [COVERAGE.notFound]: 'target-not-found',
  [COVERAGE.soft404]: 'target-not-found',
  [COVERAGE.noindex]: 'target-noindex',
  [COVERAGE.blocked]: 'target-blocked',
  [COVERAGE.alternate]: 'target-not-canonical',
  [COVERAGE.unauthorized]: 'target-error',
  [COVERAGE.forbidden]: 'target-error',
  [COVERAGE.other4xx]: 'target-error',
  [COVERAGE.serverError]: 'target-error',
  [COVERAGE.unreachable]: 'target-error',
  [COVERAGE.badCertificate]: 'target-error',
  [COVERAGE.robotsUnreachable]: 'target-error',
};

const ROWS_PER_CHUNK = 100;

export async function writeListResults(blobs: Blobs, list: readonly ListResult[]): Promise<void> {
  function* chunks(): Generator<ListResult[]> {
    for (let start = 0; start < list.length; start += ROWS_PER_CHUNK) yield list.slice(start, start + ROWS_PER_CHUNK);
  }
  function* csv(): Generator<string> {
    yield LIST_CSV.header;
    yield* chunks().map(LIST_CSV.rows);
  }
  await Promise.all([writeJsonLines(blobs, FILES.list, chunks()), blobs.upload(FILES.listCsv, csv())]);
}

export function listResultOf(row: ListRow, nodes: Site['nodes']): ListResult {
  const route = routeOf(row.url, nodes);
  const { hops, finalUrl, end, error } = route;
  const coverage = error ? COVERAGE.redirectError : (end?.coverage ?? COVERAGE.notCrawled);
  return {
    input: row.input,
    expected: row.expected,
    hops: hops.flatMap(({ url, result }) =>
      result?.redirect
        ? [{ url, status: result.status, kind: result.redirect.kind, permanent: result.redirect.permanent }]
        : [],
    ),
    finalUrl,
    finalStatus: end?.result?.status ?? null,
    indexable: coverage === COVERAGE.indexable,
    coverage,
    canonical: end?.result?.canonical ?? null,
    matches: row.expected === null ? null : !error && endsAt(route, row.expected),
    problems: problemsOf(row, route, coverage),
  };
}

function problemsOf({ url, expected }: ListRow, route: Route, coverage: Coverage): string[] {
  const { hops, finalUrl, error } = route;
  if (error) return [error];
  if (coverage === COVERAGE.notCrawled) return ['not-checked'];
  // What the list itself asks for is no failure.
  const unplanned = !endsAt(route, expected);
  const problems = [
    expected !== null && unplanned && (hops.length > 0 ? 'wrong-target' : 'no-redirect'),
    hops.some(({ result }) => !result?.redirect?.permanent) && 'temporary-redirect',
    hops.length > 1 && 'chain',
    unplanned && url.includes('?') && !finalUrl.includes('?') && 'lost-query',
    unplanned && isHomePage(finalUrl) && !isHomePage(url) && 'home-page',
    PROBLEM_OF_TARGET[coverage],
  ];
  return problems.filter((problem) => typeof problem === 'string');
}
