// Reads two crawls' rows side by side, and tells what changed in one.
import { isDeepStrictEqual } from 'node:util';
import { hostOf } from '../../googlebot/url.ts';
import type { Diff } from '../../model/comparison.ts';
import type { Finding, PageRow } from '../../model/results.ts';
import type { JudgedUrl } from '../audit-part.ts';
import type { Rebase } from './rebase.ts';

const RESPONSE_FIELDS = ['outcome', 'status', 'redirectTo', 'indexable', 'coverage'] as const;
const CONTENT_FIELDS = [
  'title',
  'description',
  'canonical',
  'truncated',
  'h1',
  'lang',
  'robots',
  'schemaTypes',
  'hreflang',
] as const;
/** Less of a change in a page's length than this is everyday editing. */
const NOTABLE_WORD_SHARE = 0.5;
const NOTABLE_WORDS = 50;

/** One URL, in either crawl or in both. */
export interface Pair {
  readonly url: string;
  readonly old?: JudgedUrl;
  readonly now?: JudgedUrl;
}

/** Both come in the order of their URLs, so they are merged as they stream by. `scope` is the later crawl's. */
export async function* pairRows(
  earlier: AsyncIterable<JudgedUrl[]>,
  later: AsyncIterable<JudgedUrl[]>,
  rebase: Rebase,
  scope: readonly string[],
): AsyncGenerator<Pair> {
  async function* rebasedRows(): AsyncGenerator<JudgedUrl, undefined> {
    for await (const group of earlier) yield* group.map((judged) => rebased(judged, rebase));
  }
  const [oldRows, hosts] = [rebasedRows(), new Set(scope)];
  const nextOld = async (): Promise<JudgedUrl | undefined> => (await oldRows.next()).value;

  let old = await nextOld();
  for await (const group of later) {
    for (const now of group) {
      const { url } = now.row;
      // Rebasing moves one origin, and so can put the rows of the others out of order. Those have no match anyway.
      for (; old && (old.row.url < url || !hosts.has(hostOf(old.row.url))); old = await nextOld())
        yield { url: old.row.url, old };
      if (old?.row.url !== url) yield { url, now };
      else {
        yield { url, old, now };
        old = await nextOld();
      }
    }
  }
  for (; old; old = await nextOld()) yield { url: old.row.url, old };
}

function rebased({ row, findings }: JudgedUrl, rebase: Rebase): JudgedUrl {
  const [redirectTo, canonical] = [row.redirectTo && rebase(row.redirectTo), row.canonical && rebase(row.canonical)];
  return {
    row: { ...row, url: rebase(row.url), redirectTo, canonical },
    findings: rebasedFindings(findings, rebase),
    views: null,
  };
}

export function rebasedFindings(findings: readonly Finding[], rebase: Rebase): Finding[] {
  return findings.map((finding) => ({
    ...finding,
    url: rebase(finding.url),
    target: finding.target && rebase(finding.target),
  }));
}

/** `bothRead` says that both crawls got the page, and saw all of it. */
export function changesOf(old: PageRow, row: PageRow, bothRead: boolean): Diff['changed'] {
  if (old.outcome === 'skipped' || row.outcome === 'skipped') return [];
  const [words, oldWords] = [row.words ?? 0, old.words ?? 0];
  const resized = Math.abs(words - oldWords) >= Math.max(NOTABLE_WORDS, NOTABLE_WORD_SHARE * oldWords);
  return [...RESPONSE_FIELDS, ...(bothRead ? CONTENT_FIELDS : []), ...(bothRead && resized ? ['words' as const] : [])]
    .filter((field) => !isDeepStrictEqual(old[field], row[field]))
    .map((field) => ({ url: row.url, field, from: old[field], to: row[field] }));
}
