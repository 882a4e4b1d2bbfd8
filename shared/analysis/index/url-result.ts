import { isConclusiveStatus } from '../../audits/route.ts';
import { missedScripts, missedTrackers } from '../../audits/scripts.ts';
import type { PageContent, UrlResult } from '../../audits/site.ts';
import { whyNotComparable } from '../../audits/versions.ts';
import type { TextSummary } from '../../formats/html/facts.ts';
import { quoted } from '../../formats/wording.ts';
import { fileTypeOf } from '../../googlebot/crawl-stats.ts';
import { errorMessageOf, isEmptyPage, isReplacedByMessage } from '../../googlebot/soft-404.ts';
import type { FailureCode, Fetched, UrlRecord } from '../../model/records.ts';
import { isChangedByRender, uncaughtErrorOf } from '../../model/render-changes.ts';
import type { Signals } from '../../model/signals.ts';
import { UNVISITED } from '../../store/stored-crawl.ts';
import { type Json, toJson } from '../compact/values.ts';

/** These failures are the crawl's own, and say nothing about the URL. */
const UNCHECKED: readonly FailureCode[] = ['worker-died', 'proxy', 'unreadable'];
const NO_CONTENT = 204;
const MAX_SHELL_WORDS = 50;

/** For a page that was left out of the sample, others of its template have shown that the scripts add nothing. */
const ranToEnd = ({ raw, render, notSampled }: Fetched): boolean =>
  render ? render.incomplete === null : (notSampled ?? !raw?.scriptable);

/** Whether scripts might have added more for Google than they did for this crawl. */
const mayBeUnfinished = (page: Fetched): boolean =>
  !ranToEnd(page) || missedScripts(page) || (missedTrackers(page) && uncaughtErrorOf(page) !== undefined);

export function urlResultOf(record: UrlRecord, signals: Signals | null, batch: number): UrlResult {
  const fetched = record.outcome === 'fetched' ? record : null;
  const facts = signals?.facts;
  const contentUnknown = fetched !== null && (facts?.text.words ?? 0) < MAX_SHELL_WORDS && mayBeUnfinished(fetched);
  return {
    role: record.role,
    agent: record.agent,
    outcome: record.outcome,
    code: 'code' in record ? record.code : null,
    reason: 'reason' in record ? record.reason : null,
    failedUnchecked: record.outcome === 'failed' && (batch === UNVISITED || UNCHECKED.includes(record.code)),
    status: fetched?.status ?? null,
    mimeType: fetched?.mimeType ?? null,
    isHtml: !!fetched?.mimeType && fileTypeOf(fetched.mimeType, record.url) === 'HTML' && !fetched.mislabelledAsHtml,
    truncated: fetched?.truncated ?? false,
    rendered: fetched?.render !== undefined,
    notSampled: fetched?.notSampled ?? false,
    renderChanges: isChangedByRender(record),
    cutShort: !!fetched?.render?.incomplete || (!!facts && whyNotComparable(record) !== null),
    redirect: signals?.redirect ?? null,
    servedAt: null,
    mobileAlternate:
      record.counterpart?.outcome === 'fetched' ? (record.counterpart.raw?.mobileAlternate ?? null) : null,
    noindexSource: signals?.noindexSource ?? null,
    canonical: signals?.canonical ?? null,
    contentUnknown,
    mayHideLinks: fetched
      ? !isConclusiveStatus(fetched.status) || !ranToEnd(fetched) || contentUnknown
      : record.outcome === 'failed',
    lacksFacts: !!facts && !facts.fragments,
    soft404: fetched && signals && record.role === 'page' ? soft404Of(fetched, signals, contentUnknown) : null,
  };
}

export function contentOf(signals: Signals | null): PageContent {
  const facts = signals?.facts;
  return {
    title: facts?.title ?? null,
    description: facts?.description ?? null,
    h1: facts?.headings.find(({ level }) => level === 1)?.text ?? null,
    lang: facts?.lang ?? null,
    robots: signals?.rules ?? [],
    schemaTypes: [...new Set(facts?.structuredData.flatMap(({ types }) => types))].sort(),
    text: facts ? comparedText(facts.text) : null,
  };
}

const comparedText = ({
  words,
  hash,
  sketch,
  proseSketch,
  paragraphSketch,
  isList,
}: TextSummary): PageContent['text'] => ({ words, hash, sketch, proseSketch, paragraphSketch, isList });

/** The fields that name another URL. Few results have any, and without them most results are equal. */
export type Pointers = Pick<UrlResult, 'redirect' | 'canonical' | 'mobileAlternate'>;

export interface PackedResult {
  readonly result: Json<UrlResult>;
  readonly pointers: Json<Pointers> | null;
}

/** Stands for a canonical that is the URL itself. */
const OWN = 'own';

/** Most results are like the one before them, whose JSON is used again. */
export function resultPacker(): (url: string, result: UrlResult) => PackedResult {
  let last = { values: [] as unknown[], json: '' };
  return (url, result) => {
    const { redirect, canonical, mobileAlternate } = result;
    const points = redirect !== null || mobileAlternate !== null || (canonical !== null && canonical !== url);
    const common = { ...result, redirect: null, canonical: canonical && OWN, mobileAlternate: null };
    const values = Object.values(common);
    if (values.some((value, index) => value !== last.values[index])) last = { values, json: toJson(common) };
    return { result: last.json, pointers: points ? toJson({ redirect, canonical, mobileAlternate }) : null };
  };
}

export function unpackResult(
  node: { readonly url: string },
  packed: UrlResult,
  pointers: Pointers | undefined,
): UrlResult {
  if (pointers) return { ...packed, ...pointers };
  return packed.canonical === OWN ? { ...packed, canonical: node.url } : packed;
}

function soft404Of(fetched: Fetched, { facts, redirect }: Signals, contentUnknown: boolean): string | null {
  if (redirect) return null;
  if (!facts) return fetched.status === NO_CONTENT ? `Answers ${NO_CONTENT}, which has no content` : null;
  const message = errorMessageOf(facts);
  if (message) return `Answers ${fetched.status}, but says ${quoted(message)}`;
  if (contentUnknown) return null;
  if (isEmptyPage(facts)) return `Answers ${fetched.status}, but has no content`;
  return fetched.raw && isReplacedByMessage(fetched.raw, facts)
    ? `Answers ${fetched.status}, but a script replaces its text with ${quoted(facts.text.excerpt)}`
    : null;
}

const OUTCOME_RANK = { skipped: 0, blocked: 1, failed: 2, fetched: 3 };

export const isContent = ({ role }: Pick<UrlRecord, 'role'>): boolean =>
  role !== 'robots' && role !== 'sitemap' && role !== 'external';

/** Of a URL's records, the one that ranks highest speaks for it. */
export function rankOf(record: Pick<UrlRecord, 'role' | 'outcome' | 'supersedes'>): number {
  return (
    (record.supersedes ? 16 : 0) +
    (isContent(record) ? 8 : 0) +
    OUTCOME_RANK[record.outcome] * 2 +
    (record.role === 'page' ? 1 : 0)
  );
}
