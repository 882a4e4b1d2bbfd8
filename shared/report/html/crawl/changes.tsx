import type { VNode } from 'preact';
import { count, plural } from '../../../formats/wording.ts';
import type { Changes as ChangeCounts } from '../../../model/comparison.ts';
import { largestFirst } from '../charts.tsx';
import { type Filter, rowsHref } from '../data-table/table-view.ts';
import { Mark, Panel } from '../elements.tsx';
import { phrase, sum } from '../format.ts';
import type { Advice } from '../input.ts';
import type { ChangeRow } from './change-rows.ts';

interface Props {
  readonly title?: string;
  readonly changes: ChangeCounts;
  /** Worst first. */
  readonly advice: readonly Advice[];
}

const hrefTo = (change: ChangeRow['change'], ...filters: Filter[]): string =>
  rowsHref('changes', ['change', 'is', change], ...filters);

export function Changes({ title = 'Since the previous crawl', changes, advice }: Props): VNode {
  const rank = (id: string): number => advice.findIndex((audit) => audit.id === id);
  const list = (state: 'new' | 'fixed'): VNode[] =>
    largestFirst(changes[`${state}Findings`])
      .sort(([a], [b]) => rank(a) - rank(b))
      .map(([id, urls]) => (
        <li>
          <Mark tone={state === 'fixed' ? 'good' : (advice[rank(id)]?.severity ?? 'notice')}>
            <a href={hrefTo(`${state}-finding`, ['subject', 'is', id])}>{advice[rank(id)]?.title ?? phrase(id)}</a>
          </Mark>
          <b>{`${count(urls)} ${state}`}</b>
        </li>
      ));
  const figure = (change: 'added' | 'removed' | 'changed', amount = count(changes[change])): VNode | string =>
    changes[change] > 0 ? <a href={hrefTo(change)}>{`${amount} ${change}`}</a> : `${amount} ${change}`;
  const notRechecked = sum(Object.values(changes.notRechecked ?? {}));
  return (
    <Panel
      title={title}
      note={
        <>
          {figure('added', plural(changes.added, 'URL'))}, {figure('removed')} and {figure('changed')}.{' '}
          {notRechecked > 0 && (
            <a href={hrefTo('not-rechecked')}>Not rechecked: {plural(notRechecked, 'earlier finding')}.</a>
          )}
        </>
      }
    >
      <div class="columns">
        {(['new', 'fixed'] as const).map((state) => {
          const items = list(state);
          return <ul class="rows worst">{items.length > 0 ? items : <li class="quiet">No {state} findings.</li>}</ul>;
        })}
      </div>
    </Panel>
  );
}
