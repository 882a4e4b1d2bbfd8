// What a proposed robots.txt would do, as the rows of a table. The server and the script both use it.

import type { WhatIf } from '../../shared/model/comparison.ts';
import type { DataColumn } from '../../shared/report/html/data-table/row-source.ts';

export const EFFECTS = [
  { key: 'newlyBlocked', label: 'Newly blocked', tone: 'error' },
  { key: 'unreachable', label: 'Left with no way in', tone: 'warning' },
  { key: 'brokenRenders', label: 'Loses a resource', tone: 'warning' },
  { key: 'newlyAllowed', label: 'Newly allowed', tone: 'good' },
] as const;

export interface EffectRow {
  readonly url: string;
  readonly effect: string;
}

export const EFFECT_COLUMNS: readonly DataColumn<EffectRow>[] = [
  { name: 'url', label: 'URL', type: 'url', look: 'main', searched: true },
  { name: 'effect', label: 'Effect', type: 'text', look: '', choices: EFFECTS.map(({ label }) => [label, label]) },
];

export const effectRowsOf = (whatIf: WhatIf): EffectRow[] =>
  EFFECTS.flatMap(({ key, label }) => whatIf[key].map((url) => ({ url, effect: label })));
