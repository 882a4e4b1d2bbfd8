import type { VNode } from 'preact';
import { count, duration, moment, plural } from '../../formats/wording.ts';
import { skippedTitlesOf } from '../skipped-audits.ts';
import { CHANGES_PER_KIND, changeRowsOf } from './crawl/change-rows.ts';
import { CrawlStatsChapter } from './crawl/crawl-stats.tsx';
import { Findings } from './crawl/findings.tsx';
import { otherCrawlersChapters } from './crawl/other-crawlers.tsx';
import { Overview } from './crawl/overview.tsx';
import { searchConsoleChapters } from './crawl/search-console.tsx';
import { renderDocument, withData } from './document.tsx';
import code from './explorer/main.tsx?inline';
import { pageChoicesOf } from './explorer/page-choices.ts';
import { sawAllLinks } from './explorer/page-facts.tsx';
import { agentLabel } from './format.ts';
import type { CrawlReportInput, ExplorerData } from './input.ts';

const HOSTS_NAMED = 2;
const MAX_FILE_FINDINGS = 5000;
const MAX_LIST_ROWS = 10_000;
const PAGES_PER_PIECE = 50;

export function crawlReport({ summary, pages, fileFindings = [], diff, list }: CrawlReportInput): Generator<string> {
  const seeds = summary.seeds.map((seed) => new URL(seed));
  const hosts = [...new Set(seeds.map(({ host }) => host))];
  const otherHosts = hosts.length > HOSTS_NAMED ? ` and ${count(hosts.length - HOSTS_NAMED)} more` : '';
  // Where a seed redirects to https or www, the pages are there.
  const origin = URL.parse(pages.firstIndexable ?? '')?.origin ?? seeds[0]?.origin ?? '';
  const data: Omit<ExplorerData, 'pages'> = {
    origin,
    fileFindings: fileFindings.slice(0, MAX_FILE_FINDINGS),
    changes: diff ? changeRowsOf(diff, CHANGES_PER_KIND) : [],
    list: list?.toSorted((a, b) => b.problems.length - a.problems.length).slice(0, MAX_LIST_ROWS) ?? [],
    isWhole: pages.json.length === summary.urls.known && !pages.isAbridged && fileFindings.length <= MAX_FILE_FINDINGS,
    sawAllLinks: sawAllLinks(summary),
    advice: summary.findings,
    choices: pageChoicesOf(summary),
  };
  const held =
    pages.json.length < summary.urls.known
      ? `This table holds ${count(pages.json.length)} of the ${count(summary.urls.known)} URLs: examples of every finding and verdict, then the worst and the shallowest. All are in pages.csv, and in “botsight open”.`
      : 'Every known URL can be found in this table, and in pages.csv. Choose one to see its findings and the pages that link to it.';
  const evidence = data.isWhole
    ? 'Every finding, one to a row.'
    : 'This table holds only a part of the findings. All are in findings.csv, and in “botsight open”.';
  const hasAllChanges = Object.values(diff ?? {}).every(
    (list) => !Array.isArray(list) || list.length <= CHANGES_PER_KIND,
  );
  const changes = hasAllChanges
    ? 'Every change since the previous crawl.'
    : `This table holds the first ${count(CHANGES_PER_KIND)} changes of each kind. All are in diff.json, and in “botsight open”.`;
  const listed =
    list && list.length > MAX_LIST_ROWS
      ? `This table holds ${count(MAX_LIST_ROWS)} of the ${count(list.length)} rows, those with a problem first. All are in list.csv, and in “botsight open”.`
      : 'Every row of the list, those with a problem first.';
  const document = renderDocument({
    kind: list ? 'URL list report' : 'Crawl report',
    subject: hosts.slice(0, HOSTS_NAMED).join(', ') + otherHosts,
    details: [
      `As ${agentLabel(summary.agent)}`,
      moment(summary.startedAt),
      `${plural(summary.urls.known, 'URL')} in ${duration(Date.parse(summary.endedAt) - Date.parse(summary.startedAt))}`,
    ],
    chapters: [
      { id: 'summary', title: 'Summary', content: <Overview summary={summary} /> },
      list && { id: 'list', title: 'URL list', content: <TablePlace id="list-rows" intro={listed} /> },
      !summary.failure && {
        id: 'findings',
        title: 'Findings',
        content: <Findings summary={summary} origin={origin} skippedTitles={skippedTitlesOf(summary)} />,
      },
      ...searchConsoleChapters(summary),
      ...otherCrawlersChapters(summary),
      { id: 'crawl-stats', title: 'Crawl stats', content: <CrawlStatsChapter summary={summary} /> },
      { id: 'pages', title: 'Pages', content: <TablePlace id="explorer" intro={held} /> },
      summary.findings.length > 0 && {
        id: 'evidence',
        title: 'Evidence',
        content: <TablePlace id="evidence-rows" intro={evidence} />,
      },
      diff && { id: 'changes', title: 'Changes', content: <TablePlace id="change-rows" intro={changes} /> },
    ],
    script: code,
  });
  return withData(document, jsonPieces(data, pages.json));
}

/** The script fills it. */
function TablePlace({ id, intro }: { id: string; intro: string }): VNode {
  return (
    <div>
      <p class="intro">{intro}</p>
      <noscript>The table needs JavaScript.</noscript>
      <div id={id} />
    </div>
  );
}

function* jsonPieces(rest: Omit<ExplorerData, 'pages'>, pages: readonly string[]): Generator<string> {
  yield `${JSON.stringify(rest).slice(0, -1)},"pages":[`;
  for (let start = 0; start < pages.length; start += PAGES_PER_PIECE) {
    yield (start > 0 ? ',' : '') + pages.slice(start, start + PAGES_PER_PIECE).join(',');
  }
  yield ']}';
}
