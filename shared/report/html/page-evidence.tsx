// What the crawl's page view and the inspection both show of one page.
import type { VNode } from 'preact';
import { count, plural } from '../../formats/wording.ts';
import type { Counts } from '../../model/counts.ts';
import type { Finding, View, ViewRecord } from '../../model/results.ts';
import { Mark, Panel } from './elements.tsx';
import { phrase } from './format.ts';
import type { Advice } from './input.ts';
import { Table } from './table.tsx';

const EVIDENCE_SHOWN = 10;

interface FindingsProps {
  readonly findings: readonly Finding[];
  /** How many more there are, by audit. */
  readonly omitted?: Counts;
  readonly advice: readonly Advice[];
  readonly none?: string;
  /** Where a table lists all of one audit's. Without it, all are shown here. */
  readonly allHref?: (id: string) => string;
}

export function PageFindings({ findings, omitted, advice, none = 'No findings.', allHref }: FindingsProps): VNode {
  if (findings.length === 0) return <p class="quiet">{none}</p>;
  return (
    <ul class="rows">
      {[...Map.groupBy(findings, ({ id }) => id)].map(([id, found]) => {
        const { title = id, fix } = advice.find((audit) => audit.id === id) ?? {};
        const severity = found[0]?.severity ?? 'notice';
        const shown = allHref ? found.slice(0, EVIDENCE_SHOWN) : found;
        const total = found.length + (omitted?.[id] ?? 0);
        return (
          <li class="page-finding">
            <strong>
              <Mark tone={severity}>{title}</Mark>
            </strong>
            <span class="note">{total > 1 ? plural(total, severity) : phrase(severity)}</span>
            {shown.map(({ evidence }) => (
              <p>{evidence}</p>
            ))}
            {total > shown.length && (
              <p>
                {found.length > shown.length && (
                  <a href={allHref?.(id)}>
                    See {total > found.length ? '' : 'all '}
                    {count(found.length)}
                  </a>
                )}
                {total > found.length && ` All ${count(total)} are in findings.csv, and in “botsight open”.`}
              </p>
            )}
            {fix && <p class="quiet">Fix: {fix}</p>}
          </li>
        );
      })}
    </ul>
  );
}

interface Hop {
  readonly url: string;
  readonly status: number | null;
  readonly kind?: string;
}

export function Hops({ hops, link }: { hops: readonly Hop[]; link: (url: string) => VNode }): VNode {
  return (
    <ol class="hops">
      {hops.map(({ url, status, kind = 'http' }) => (
        <li>
          <code>{kind === 'http' ? (status ?? '–') : kind}</code> {link(url)}
        </li>
      ))}
    </ol>
  );
}

const VIEW_NAMES: Record<View, string> = {
  mobileRaw: 'Mobile raw',
  mobileRendered: 'Mobile rendered',
  desktopRaw: 'Desktop raw',
  desktopRendered: 'Desktop rendered',
};

export function ViewDifferences({ record: { views, items, more } }: { record: ViewRecord }): VNode {
  const names = views.map((view) => VIEW_NAMES[view].toLowerCase()).join(', ');
  return (
    <Panel title="Where content appears and disappears">
      {items.length === 0 ? (
        <p class="quiet">No differences between these views: {names}.</p>
      ) : (
        <Table
          rows={items}
          columns={[
            {
              head: 'Item',
              look: 'main',
              cell: ({ kind, value }) => (
                <>
                  <small>{phrase(kind)}</small>
                  {value}
                </>
              ),
            },
            ...views.map((view) => ({
              head: VIEW_NAMES[view],
              look: 'presence',
              cell: ({ presentIn }: ViewRecord['items'][number]) =>
                presentIn.includes(view) ? <b class="good">Yes</b> : <span class="quiet">No</span>,
            })),
          ]}
        />
      )}
      {more > 0 && <p class="note">And {count(more)} more.</p>}
    </Panel>
  );
}
