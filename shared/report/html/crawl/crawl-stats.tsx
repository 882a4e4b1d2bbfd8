import type { VNode } from 'preact';
import { count, moment, plural } from '../../../formats/wording.ts';
import { dollars } from '../../../model/cost-budget.ts';
import type { CrawlStats, PageRow, Summary } from '../../../model/results.ts';
import { RequestSplits, TrafficCharts } from '../charts.tsx';
import { type Filter, rowsHref } from '../data-table/table-view.ts';
import { Facts, Mark, Panel, type Tone } from '../elements.tsx';
import { phrase } from '../format.ts';
import { Table } from '../table.tsx';

const ROBOTS_TONES: Record<CrawlStats['hosts'][number]['robotsTxt'], Tone> = {
  found: 'good',
  absent: 'good',
  unavailable: 'error',
  replaced: 'notice',
};

interface Props {
  readonly summary: Summary;
  /** For a link to requests, where there is a table of them. */
  readonly requestsHref?: (...filters: Filter[]) => string;
}

export function CrawlStatsChapter({ summary: { crawlStats: stats, urls, cost }, requestsHref }: Props): VNode {
  const outcome = (name: PageRow['outcome']): VNode | string =>
    urls[name] > 0 ? (
      <a href={rowsHref('pages', ['outcome', 'is', name])}>{`${count(urls[name])} ${name}`}</a>
    ) : (
      `0 ${name}`
    );
  const splitHref = (split: string, key: string): string | undefined => {
    const column = { byStatus: Number(key) ? 'status' : 'failure', byPurpose: 'purpose', byAgent: 'agent' }[split];
    return column && requestsHref?.([column, 'is', key]);
  };
  const spansDays = !stats.overTime.at(-1)?.at.startsWith(stats.overTime[0]?.at.slice(0, 10) ?? '');
  const steps = stats.overTime.map((step) => ({
    ...step,
    label: spansDays ? moment(step.at) : `${step.at.slice(11, 19)} UTC`,
  }));
  return (
    <>
      <p class="intro">
        Of {plural(urls.known, 'known URL')}, {outcome('fetched')}, {outcome('blocked')} by robots.txt,{' '}
        {outcome('failed')} and {outcome('skipped')}.
      </p>
      <TrafficCharts total={stats} steps={steps} />
      <RequestSplits stats={stats} hrefOf={splitHref} />
      <Hosts hosts={stats.hosts} />
      {cost && (
        <Panel title={`Cost on AWS: ${dollars(cost.usd)}`} note={`Counted use, at the prices of ${cost.pricesOf}.`}>
          <Facts
            look="figures"
            of={Object.fromEntries(Object.entries(cost.usage).map(([unit, amount]) => [unit, count(amount)]))}
          />
        </Panel>
      )}
    </>
  );
}

function Hosts({ hosts }: Pick<CrawlStats, 'hosts'>): VNode {
  const check = (faults: number, noun: string): VNode =>
    faults > 0 ? <Mark tone="error">{plural(faults, noun)}</Mark> : <Mark tone="good">Fine</Mark>;
  return (
    <Panel title="Host status">
      <Table
        rows={hosts.toSorted((a, b) => b.requests - a.requests)}
        limit={{ rows: 20, rest: 'summary.json' }}
        columns={[
          { head: 'Host', look: 'main', cell: ({ host }) => host },
          { head: 'Requests', look: 'number', cell: ({ requests }) => count(requests) },
          {
            head: 'robots.txt',
            cell: ({ robotsTxt }) => <Mark tone={ROBOTS_TONES[robotsTxt]}>{phrase(robotsTxt)}</Mark>,
          },
          { head: 'DNS', cell: ({ dnsFailures }) => check(dnsFailures, 'failure') },
          { head: 'Connection', cell: ({ connectionFailures }) => check(connectionFailures, 'failure') },
          { head: 'Server', cell: ({ serverErrors }) => check(serverErrors, 'error') },
        ]}
      />
    </Panel>
  );
}
