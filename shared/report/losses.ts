// What a comparison leads with, wherever it is shown.
import { count, plural } from '../formats/wording.ts';
import type { Changes } from '../model/comparison.ts';
import type { Summary } from '../model/results.ts';

const LOSS_AUDITS = ['no-longer-indexable', 'markup-lost'];

const INCOMPLETE_BASELINE =
  'The previous crawl was incomplete: on pages that it did not reach, every finding counts as new, and no loss can be seen.';

/** A sentence for each kind of loss that there is. */
export function lossesOf({ newFindings }: Changes): string[] {
  const [pages, markup] = LOSS_AUDITS.map((id) => newFindings[id]);
  return [
    pages && `${plural(pages, 'page')} can no longer be indexed.`,
    markup && `${plural(markup, 'page')} lost markup that Google reads.`,
  ].filter((sentence) => typeof sentence === 'string');
}

/** The losses, and then how the count of indexable pages moved. A crawl that is not `complete` has no such count. */
export function comparisonLeadOf({
  changes,
  complete,
  failure,
}: Pick<Summary, 'changes' | 'complete' | 'failure'>): string[] {
  if (!changes || failure) return [];
  if (!changes.indexable) return lossesOf(changes);
  const { from, to, fromIncomplete } = changes.indexable;
  const moved =
    from === to
      ? `Indexable pages stayed at ${count(to)}.`
      : `Indexable pages ${to < from ? 'fell' : 'rose'} by ${count(Math.abs(to - from))}, from ${count(from)} to ${count(to)}.`;
  const partial = `This ${complete ? '' : 'incomplete '}crawl found ${plural(to, 'indexable page')}, and the previous one ${count(from)}.`;
  const counted = fromIncomplete ? [partial, INCOMPLETE_BASELINE] : [complete ? moved : partial];
  return [...lossesOf(changes), ...counted, ...notRecheckedIn(changes)];
}

/** They are neither found nor fixed, and would otherwise vanish from every count. */
function notRecheckedIn({ notRechecked = {} }: Changes): string[] {
  const { error = 0, warning = 0 } = notRechecked;
  const kinds = [error > 0 && plural(error, 'earlier error'), warning > 0 && plural(warning, 'earlier warning')];
  const which = kinds.filter(Boolean).join(' and ');
  return which ? [`${which} ${error + warning === 1 ? 'was' : 'were'} not rechecked.`] : [];
}

/** For `sort`: losses first, and otherwise no change of order. */
export function lossesFirst(a: { readonly id: string }, b: { readonly id: string }): number {
  const rankOf = ({ id }: typeof a): number =>
    LOSS_AUDITS.includes(id) ? LOSS_AUDITS.indexOf(id) : LOSS_AUDITS.length;
  return rankOf(a) - rankOf(b);
}
