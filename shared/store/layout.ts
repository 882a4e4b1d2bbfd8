// Where everything lives in a crawl's folder, on disk and on S3. No key holds a URL, which can be any length.
import { hash } from 'node:crypto';

/** Raised when stored data changes shape. Every earlier version must still open: see `upgrade/steps.ts`. */
export const FORMAT_VERSION = 2;

const shortHash = (text: string): string => hash('sha256', text).slice(0, 32);
const padded = (batch: number): string => String(batch).padStart(6, '0');
const legName = (batch: number, leg: number): string =>
  leg === 0 ? `data/fetch/${padded(batch)}` : `data/render/${padded(batch)}-${leg}`;

export const KEYS = {
  plan: 'data/plan.json',
  list: 'data/list.jsonl.gz',
  manifest: 'data/manifest.json',
  /** URLs that discover settled without a request, and those still queued when the crawl ended. */
  unvisited: 'data/unvisited.jsonl.gz',
  /** What a later crawl needs from this one. Written by verify. */
  live: 'data/live.jsonl.gz',
  /** What verify keeps of the comparison, so that the results can be made again when the previous crawl is gone. */
  previous: (list: string): string => `data/previous/${list}.jsonl.gz`,
  indexableCounts: 'data/previous/counts.json',
  /** What `botsight import` was given, by its kind. */
  imported: (kind: string): string => `data/imports/${kind}.jsonl.gz`,
  /** What the extraction rules found in a batch's pages. */
  extracted: (batch: number): string => `data/extracted/${padded(batch)}.json.gz`,
  /** The entries of a batch's pages that were left out of the render sample. */
  notSampled: (batch: number): string => `data/not-sampled/${padded(batch)}.json.gz`,
  order: (name: string): string => `data/orders/${name}.json.gz`,
  seenSnapshot: (name: string): string => `data/seen/${name}`,
  robots: (origin: string): string => `data/robots/${shortHash(origin)}.json`,
  cached: (folder: string, request: string): string => folder + shortHash(request),
  claim: (batch: number, leg: number): string => `${legName(batch, leg)}.claim`,
  result: (batch: number, leg: number): string => `${legName(batch, leg)}.zst`,
  /** Where format 1 had it. */
  jsonResult: (batch: number, leg: number): string => `${legName(batch, leg)}.json.gz`,
  warc: (batch: number, leg: number): string =>
    leg === 0 ? `warc/fetch-${padded(batch)}.warc.gz` : `warc/render-${padded(batch)}-${leg}.warc.gz`,
  verdictClaim: (round: number): string => `data/verify/${round}.claim`,
  /** A large crawl is judged in steps. This says that one of them ended in the round. */
  verdictProgress: (round: number): string => `data/verify/${round}.progress`,
  /** These two outlast the drafts, so that a late message cannot begin the judging again. */
  stepClaim: (judging: string, step: string, attempt: number): string =>
    `data/verify/${judging}/${step}-${attempt}.claim`,
  stepsDone: (judging: string): string => `data/verify/${judging}/done`,
  verdict: (round: number): string => `data/verify/${round}.json`,
};

/** Responses that workers share. On a stack render runs other people's code unsandboxed, so only it reads its own. */
export const CACHE_FOLDERS = { common: 'data/cache/', render: 'data/cache/render/' };

/** What is being written, or is needed only while a crawl is judged. Whatever a killed process left here can go. */
export const DRAFTS_FOLDER = 'data/drafts/';

/** The results, which verify writes. `summary` comes last, so a folder that has it has them all. */
export const FILES = {
  pages: 'pages.jsonl',
  pagesCsv: 'pages.csv',
  linksCsv: 'links.csv',
  linksNote: 'links.csv.txt',
  tableIndex: 'tables/index.json',
  findings: 'findings.jsonl',
  findingsCsv: 'findings.csv',
  views: 'views.jsonl',
  list: 'list.jsonl',
  listCsv: 'list.csv',
  diff: 'diff.json',
  report: 'report.html',
  /** These two are an inspection's. */
  screenshot: 'screenshot.png',
  renderedHtml: 'rendered.html',
  summary: 'summary.json',
};
