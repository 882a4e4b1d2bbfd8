import type { VNode } from 'preact';
import type { CrawlJoin } from '../../../model/log-summary.ts';
import { Shares } from '../charts.tsx';
import { rowsHref } from '../data-table/table-view.ts';
import { Panel } from '../elements.tsx';
import type { LogData } from './data.ts';
import { List } from './lists.tsx';
import { USES } from './uses.ts';

export function CrawlComparison({ join, data }: { join: CrawlJoin; data: LogData }): VNode {
  const { budget, prediction, neverRequested, notLinked } = join;
  const { compared, agreed, disagreements } = prediction;
  return (
    <>
      <div class="columns even">
        <Panel
          title="Where Google’s requests went"
          note="Each request counts once, and a redirect or an error as that."
        >
          <Shares
            shares={Object.entries(USES).map(([use, look]) => ({
              ...look,
              value: budget[use as keyof typeof budget],
              href: rowsHref('urls', ['use', 'is', use]),
            }))}
          />
        </Panel>
        <div class="one-column">
          <Panel
            title="Prediction against reality"
            note="For each URL that both know, whether Googlebot got the answer that the crawl got."
          >
            <Shares
              shares={[
                { label: 'They agree', value: agreed, tone: 'good', href: rowsHref('urls', ['agrees', 'is', true]) },
                { label: 'They differ', value: compared - agreed, tone: 'error', href: '#disagreements' },
              ]}
            />
          </Panel>
          <List
            name="disagreements"
            title="Where they differ"
            note="By the last answer that Googlebot got."
            held={data.disagreements}
            total={disagreements.length}
          />
        </div>
      </div>
      <div class="columns even">
        <List
          name="never-requested"
          title="Never requested"
          note="Indexable pages that Googlebot did not ask for in these logs."
          held={data.neverRequested}
          total={neverRequested.length}
        />
        <List
          name="not-linked"
          title="Requested, but not linked"
          note="Googlebot asks for these, and the crawl found no link to them."
          held={data.notLinked}
          total={notLinked.length}
        />
      </div>
    </>
  );
}
