// The columns of the page table, in the report and in the app.
import type { VNode } from 'preact';
import { size } from '../../../formats/wording.ts';
import { customValue, type PageRow, type Severity } from '../../../model/results.ts';
import { PAGES } from '../../../store/tables/declarations.ts';
import { arranged, declaredColumns } from '../data-table/declared-columns.ts';
import type { DataColumn } from '../data-table/row-source.ts';
import { Mark } from '../elements.tsx';
import { phrase, readableUrl } from '../format.ts';
import { type Site, withPageLinks } from './columns.tsx';
import { PageLink } from './links.tsx';
import type { PageChoices } from './page-choices.ts';
import { wasChecked } from './page-facts.tsx';

const SEVERITIES: readonly Severity[] = ['error', 'warning', 'notice'];

const NOT_IMPORTED = { hidden: true, cell: () => <span class="quiet">Not imported</span> };

export function pageColumns({
  origin,
  advice,
  coverages,
  segments,
  statuses,
  extractions,
  imported,
}: Site & PageChoices): DataColumn<PageRow>[] {
  const severities = new Map(advice.map(({ id, severity }) => [id, severity]));
  const auditsWith = ({ findings }: PageRow, severity: Severity): number =>
    findings.filter((id) => severities.get(id) === severity).length;
  const tallies = (row: PageRow): VNode[] =>
    SEVERITIES.filter((severity) => auditsWith(row, severity) > 0).map((severity) => (
      <Mark tone={severity}>
        {auditsWith(row, severity)}
        <span class="unseen">{severity}</span>
      </Mark>
    ));
  const derived = SEVERITIES.map(
    (severity): DataColumn<PageRow> => ({
      name: `${severity}s`,
      label: phrase(`${severity}s`),
      type: 'number',
      value: (row) => auditsWith(row, severity),
    }),
  );
  const extracted = extractions.map(
    (rule): DataColumn<PageRow> => ({
      name: `custom.${rule}`,
      label: rule,
      type: 'text',
      hint: 'What the extraction rule found',
      value: (row) => customValue(row, rule),
    }),
  );
  return arranged([...withPageLinks(declaredColumns<PageRow>(PAGES), origin), ...derived, ...extracted], {
    url: {
      look: 'main',
      searched: true,
      cell: (row) => (
        <>
          <PageLink url={row.url} origin={origin} />
          <small>{row.title ?? row.contentType}</small>
        </>
      ),
    },
    title: { hidden: true, searched: true, look: 'prose' },
    description: { hidden: true, look: 'prose' },
    h1: { hidden: true, look: 'prose' },
    status: {
      look: '',
      searched: true,
      choices: statuses.map((status) => [status, status]),
      cell: ({ status, outcome }) => status ?? <span class="quiet">{phrase(outcome)}</span>,
    },
    coverage: { look: 'verdict', choices: coverages.map((coverage) => [coverage, coverage]) },
    segment: { hidden: true, choices: segments.map((name) => [name, readableUrl(name)]) },
    depth: {},
    inlinks: {},
    words: {},
    clicks: imported.search ? {} : NOT_IMPORTED,
    impressions: imported.search ? { hidden: true } : NOT_IMPORTED,
    position: imported.search ? { hidden: true } : NOT_IMPORTED,
    googlebotHits: imported.visits ? {} : NOT_IMPORTED,
    lastGooglebotVisit: imported.visits ? { hidden: true, type: 'time' } : NOT_IMPORTED,
    bytes: {
      hidden: imported.search || imported.visits,
      cell: ({ outcome, bytes }) => (outcome === 'fetched' ? size(bytes) : <span class="quiet">–</span>),
    },
    findings: {
      look: 'tallies',
      choices: advice.map(({ id, title }) => [id, title]),
      sortKey: (row) => SEVERITIES.reduce((weight, severity) => weight * 100 + auditsWith(row, severity), 0),
      cell: (row) =>
        wasChecked(row) || row.findings.length > 0 ? tallies(row) : <span class="quiet">Not checked</span>,
    },
    notModified: { hidden: true, value: (row) => row.notModified ?? false },
    notSampled: { hidden: true, value: (row) => row.notSampled ?? false },
    renderReused: { hidden: true, value: (row) => row.renderReused ?? false },
    notFollowed: { hidden: true, value: (row) => row.notFollowed ?? false },
  });
}
