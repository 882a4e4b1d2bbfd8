// What the report and the app both say of one URL.
import type { VNode } from 'preact';
import { count, moment, plural, size } from '../../../formats/wording.ts';
import { COVERAGE } from '../../../googlebot/coverage.ts';
import type { PageRow, Summary } from '../../../model/results.ts';
import { Facts, Mark, type Tone } from '../elements.tsx';
import { eligibilityFacts } from '../eligibility-facts.tsx';
import { phrase, readableUrl } from '../format.ts';
import { PageLink } from './links.tsx';
import type { PageChoices } from './page-choices.ts';

/** Only then does a URL that no link leads to have none. */
export const sawAllLinks = ({ complete, skippedAudits }: Summary): boolean =>
  complete && !skippedAudits.includes('orphan');

export const wasChecked = ({ coverage }: PageRow): boolean => coverage !== COVERAGE.notCrawled;

const isBroken = ({ outcome, status }: PageRow): boolean => outcome === 'failed' || (status ?? 0) >= 400;

function toneOf(row: PageRow): Tone {
  if (isBroken(row)) return 'error';
  return row.indexable ? 'good' : 'notice';
}

/** A URL with no title is named for what it is. */
export const headingOf = (row: PageRow): string =>
  row.title ||
  (row.coverage === COVERAGE.indexable || row.coverage === COVERAGE.resource ? phrase(row.kind) : row.coverage);

/** Said in place of an empty list of findings, which could pass for a clean page. */
export function whyNoFindings(row: PageRow): string {
  if (!wasChecked(row)) return 'Not checked: the crawl did not visit this URL.';
  if (isBroken(row)) return 'This URL is broken. That is reported on the pages that link to it or load it.';
  if (row.notSampled) return 'No findings in its HTML. The rendering audits did not check it.';
  return row.outcome === 'blocked' ? 'Not checked: robots.txt keeps Googlebot from this URL.' : 'No findings.';
}

function renderingWords({ notSampled, renderReused }: PageRow): string | null {
  if (notSampled) return 'Not checked: it was left out of the sample, since scripts changed nothing on pages like it';
  return renderReused ? 'Reused from the previous crawl: the page and all that it loads are unchanged' : null;
}

function searchWords({ clicks, impressions, position }: PageRow): string {
  if (typeof clicks !== 'number') return 'Unknown: the imported data does not list it';
  const figures = [
    plural(clicks, 'click'),
    plural(impressions ?? 0, 'impression'),
    position && `position ${count(position)}`,
  ];
  return figures.filter(Boolean).join(' · ');
}

function visitWords({ googlebotHits, lastGooglebotVisit }: PageRow): string {
  if (typeof googlebotHits !== 'number') return 'Unknown: the imported logs do not cover it';
  return lastGooglebotVisit
    ? `${plural(googlebotHits, 'hit')}, the last on ${moment(lastGooglebotVisit)}`
    : 'None in the imported logs';
}

const extractedFacts = ({ custom }: PageRow): Record<string, string | VNode> =>
  Object.fromEntries(
    Object.entries(custom ?? {}).map(([name, value]) => [
      `Extracted: ${name}`,
      value || <span class="quiet">{value === null ? 'No match' : 'Empty'}</span>,
    ]),
  );

interface Props {
  readonly row: PageRow;
  readonly origin: string;
  readonly sawAllLinks: boolean;
  readonly imported: PageChoices['imported'];
}

export function PageFacts({ row, origin, sawAllLinks, imported }: Props): VNode {
  const link = (url: string | null): VNode | null => (url ? <PageLink url={url} origin={origin} /> : null);
  const response = [row.status, row.contentType, size(row.bytes), row.truncated && 'cut at the byte cap'];
  const unlinked = sawAllLinks ? 'No link leads here' : 'Not checked: the crawl did not see every link';
  return (
    <Facts
      of={{
        Verdict: <Mark tone={toneOf(row)}>{row.coverage}</Mark>,
        [phrase(row.outcome)]: row.reason ?? response.filter(Boolean).join(' · '),
        'Redirects to': link(row.redirectTo),
        H1: row.h1,
        Description: row.description,
        Canonical: row.canonical === row.url ? 'This URL' : link(row.canonical),
        'Robots rules': row.robots?.join(', '),
        'Structured data': row.schemaTypes?.join(', '),
        ...eligibilityFacts(row),
        Text: row.words !== null && `${plural(row.words, 'word')} ${row.rendered ? 'after rendering' : 'in the HTML'}`,
        Rendering: renderingWords(row),
        'Click depth':
          row.kind === 'page' &&
          (row.depth ?? (row.notFollowed ? 'Not followed: only nofollow links lead here' : unlinked)),
        Segment: readableUrl(row.segment ?? ''),
        'Link score': typeof row.linkScore === 'number' && `${count(row.linkScore)} of 100`,
        ...extractedFacts(row),
        'Found through': phrase(row.source),
        'In a sitemap': row.inSitemap ? 'Yes' : 'No',
        'Search Console': imported.search ? searchWords(row) : <span class="quiet">Not imported</span>,
        'Googlebot’s visits': imported.visits ? visitWords(row) : <span class="quiet">Not imported</span>,
      }}
    />
  );
}
