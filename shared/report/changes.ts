import { AUDITS_BY_ID } from '../audits/catalog.ts';
import type { Changes, Diff } from '../model/comparison.ts';
import { countBy } from '../model/counts.ts';
import type { Severity } from '../model/results.ts';

export const severityOf = (id: string): Severity => AUDITS_BY_ID.get(id)?.severity ?? 'notice';

export function changesIn({
  indexable,
  added,
  removed,
  changed,
  newFindings,
  fixedFindings,
  notRechecked,
}: Diff): Changes {
  return {
    indexable,
    added: added.length,
    removed: removed.length,
    changed: new Set(changed.map(({ url }) => url)).size,
    newFindings: countBy(newFindings, ({ id }) => id),
    fixedFindings: countBy(fixedFindings, ({ id }) => id),
    notRechecked: notRechecked && countBy(notRechecked, ({ id }) => severityOf(id)),
  };
}
