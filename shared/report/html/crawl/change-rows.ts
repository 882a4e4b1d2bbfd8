// A comparison of two crawls, as the rows of one table.

import type { Diff } from '../../../model/comparison.ts';
import type { DataColumn } from '../data-table/row-source.ts';
import { phrase } from '../format.ts';

const KINDS = ['new-finding', 'fixed-finding', 'not-rechecked', 'added', 'removed', 'changed'] as const;

/** How many a report holds. */
export const CHANGES_PER_KIND = 2000;

export interface ChangeRow {
  readonly url: string;
  readonly change: (typeof KINDS)[number];
  /** A finding's id, or the field that changed. */
  readonly subject?: string;
  readonly from?: string;
  readonly to?: string;
}

const spelt = (value: unknown): string => [value ?? []].flat().join(', ');

/** `most` is for each kind of change. */
export function changeRowsOf(diff: Diff, most?: number): ChangeRow[] {
  const findings = (change: ChangeRow['change'], list: Diff['newFindings']): ChangeRow[] =>
    list.slice(0, most).map(({ id, url }) => ({ url, change, subject: id }));
  const urls = (change: 'added' | 'removed'): ChangeRow[] =>
    diff[change].slice(0, most).map((url) => ({ url, change }));
  return [
    ...findings('new-finding', diff.newFindings),
    ...findings('fixed-finding', diff.fixedFindings),
    ...findings('not-rechecked', diff.notRechecked ?? []),
    ...urls('added'),
    ...urls('removed'),
    ...diff.changed.slice(0, most).map(
      ({ url, field, from, to }): ChangeRow => ({
        url,
        change: 'changed',
        subject: field,
        from: spelt(from),
        to: spelt(to),
      }),
    ),
  ];
}

export const CHANGE_COLUMNS: readonly DataColumn<ChangeRow>[] = [
  { name: 'url', label: 'URL', type: 'url', searched: true },
  {
    name: 'change',
    label: 'Change',
    type: 'text',
    look: '',
    choices: KINDS.map((kind) => [kind, phrase(kind)]),
    cell: ({ change }) => phrase(change),
  },
  { name: 'subject', label: 'Finding or field', type: 'text', searched: true },
  { name: 'from', label: 'Before', type: 'text', searched: true },
  { name: 'to', label: 'After', type: 'text', searched: true },
];
