// The columns of the tables of findings, causes and changes, in the report and in the app.

import type { VNode } from 'preact';
import { count } from '../../../formats/wording.ts';
import type { Cause } from '../../../model/causes.ts';
import type { Finding } from '../../../model/results.ts';
import { CAUSES, FINDINGS } from '../../../store/tables/declarations.ts';
import { CHANGE_COLUMNS, type ChangeRow } from '../crawl/change-rows.ts';
import { arranged, declaredColumns } from '../data-table/declared-columns.ts';
import { cellValue, type DataColumn } from '../data-table/row-source.ts';
import { Mark } from '../elements.tsx';
import { phrase, readableUrl } from '../format.ts';
import type { Advice } from '../input.ts';
import { evidenceHref, PageLink } from './links.tsx';

export interface Site {
  readonly origin: string;
  readonly advice: readonly Advice[];
}

/** Makes each URL open its page. */
export function withPageLinks<Row>(columns: readonly DataColumn<Row>[], origin: string): DataColumn<Row>[] {
  return columns.map((column) => {
    const cell = (row: Row): VNode => {
      const url = cellValue(row, column);
      return url ? <PageLink url={String(url)} origin={origin} /> : <span class="quiet">–</span>;
    };
    return column.type === 'url' ? { cell, ...column } : column;
  });
}

const titleOf = (id: string, advice: readonly Advice[]): string =>
  advice.find((audit) => audit.id === id)?.title ?? phrase(id);

const auditColumn = (
  advice: readonly Advice[],
): Partial<DataColumn<Pick<Finding, 'id' | 'severity' | 'accepted'>>> => ({
  label: 'Finding',
  look: 'prose',
  searched: true,
  choices: advice.map(({ id, title }) => [id, title]),
  cell: ({ id, severity, accepted }) => (
    <Mark tone={severity}>
      {titleOf(id, advice)}
      {accepted && <small>Accepted</small>}
    </Mark>
  ),
});

const SEVERITY = {
  hidden: true,
  choices: ['error', 'warning', 'notice'].map((level) => [level, phrase(level)] as const),
};

export function findingColumns({ origin, advice }: Site): DataColumn<Finding>[] {
  return arranged(withPageLinks(declaredColumns<Finding>(FINDINGS), origin), {
    url: { searched: true },
    id: auditColumn(advice),
    evidence: { look: 'main', searched: true, cell: ({ evidence }) => evidence.replaceAll(`${origin}/`, '/') },
    severity: SEVERITY,
    accepted: { hidden: true, value: ({ accepted }) => accepted ?? false },
  });
}

export function causeColumns({ origin, advice }: Site, rankedBy: string | undefined): DataColumn<Cause>[] {
  return arranged(withPageLinks(declaredColumns<Cause>(CAUSES), origin), {
    rank: {},
    id: auditColumn(advice),
    target: {
      label: 'Target or segment',
      look: 'main',
      searched: true,
      cell: (cause) => (
        <>
          {cause.segment ? (
            readableUrl(cause.segment)
          ) : (
            <PageLink url={cause.target ?? cause.example} origin={origin} />
          )}
          <small>{cause.evidence.replaceAll(`${origin}/`, '/')}</small>
        </>
      ),
    },
    segment: { hidden: true, searched: true },
    urls: {
      label: 'URLs',
      cell: ({ cause, urls }) => <a href={evidenceHref(['cause', 'is', cause])}>{count(urls)}</a>,
    },
    ...(rankedBy &&
      rankedBy !== 'urls' && { [rankedBy]: rankedBy === 'linkScore' ? { label: 'Summed link score' } : {} }),
    severity: SEVERITY,
  });
}

export function changeColumns({ origin, advice }: Site): DataColumn<ChangeRow>[] {
  return withPageLinks(CHANGE_COLUMNS, origin).map((column) =>
    column.name === 'subject'
      ? { ...column, cell: ({ change, subject = '' }) => (change === 'changed' ? subject : titleOf(subject, advice)) }
      : column,
  );
}
