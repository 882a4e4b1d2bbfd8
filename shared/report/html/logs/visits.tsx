import type { VNode } from 'preact';
import { count, plural } from '../../../formats/wording.ts';
import type { CrawlerVisits, Visits } from '../../../model/log-summary.ts';
import { largestFirst, statusTone } from '../charts.tsx';
import { type Filter, rowsHref } from '../data-table/table-view.ts';
import { Mark, Panel } from '../elements.tsx';
import { sum } from '../format.ts';
import { Table } from '../table.tsx';
import type { LogData } from './data.ts';
import { List, UrlTable } from './lists.tsx';

const MAX_HOSTS = 20;

interface Props {
  readonly visits: Visits;
  readonly data: LogData;
}

export function RequestedUrls({ visits: { byHost }, data }: Props): VNode {
  const hosts = largestFirst(byHost);
  return (
    <>
      <p class="intro">
        What Google requested, from verified requests only. Filter by status, crawler or day, and the hits count only
        those requests. Choose a URL to see its requests day by day.
      </p>
      <UrlTable name="urls" held={data.google} />
      {hosts.length > 1 && (
        <Table
          rows={hosts}
          limit={{ rows: MAX_HOSTS, rest: 'logs.json' }}
          columns={[
            {
              head: 'Host',
              look: 'main',
              cell: ([host]) => <a href={rowsHref('urls', ['host', 'is', host])}>{host}</a>,
            },
            { head: 'Hits', look: 'number', cell: ([, hits]) => count(hits) },
          ]}
        />
      )}
    </>
  );
}

export function Unverified({ visits: { spoofers, mismatched, unknown }, data }: Props): VNode {
  const unchecked = unknown - sum(mismatched.map(({ hits }) => hits));
  return (
    <>
      <div class="columns even">
        <List
          name="spoofers"
          title="Fake Googlebots"
          note="They use a Google crawler’s name, from an address that is not that crawler’s."
          held={data.spoofers}
          total={spoofers.length}
        />
        <div class="one-column">
          {mismatched.length > 0 && (
            <List
              name="mismatched"
              title="Google’s own addresses, under another name"
              note="These belong to another of Google’s crawlers than the one named. Do not block them."
              held={data.mismatched}
              total={mismatched.length}
              file="logs.json"
            />
          )}
          <Panel
            title="Could not be checked"
            note="The log has no visitor’s address for these, or the lookup gave no answer."
          >
            <p class="quiet">{unchecked > 0 ? `${plural(unchecked, 'request')}.` : 'None.'}</p>
          </Panel>
        </div>
      </div>
      <List
        name="unverified-urls"
        title="What they requested"
        note="None of these requests is in Google’s figures."
        held={data.unverified.rows}
        total={data.unverified.total}
        file="unverified.csv"
      />
    </>
  );
}

export function OtherCrawlers({ visits: { crawlers }, data }: Props): VNode {
  const hrefFor = ({ agent }: CrawlerVisits, ...more: Filter[]): string =>
    rowsHref('others', ['agent', 'is', agent], ...more);
  const proven =
    (standing: 'verified' | 'spoofed') =>
    (crawler: CrawlerVisits): VNode | string =>
      crawler.verified + crawler.spoofed > 0 ? count(crawler[standing]) : <span class="quiet">–</span>;
  return (
    <>
      <p class="intro">
        A crawler is verified where its owner publishes its addresses. One that is only observed is taken at its word.
        Statuses and URLs leave out the spoofed requests.
      </p>
      <Table
        rows={crawlers}
        columns={[
          { head: 'Crawler', look: 'main', cell: (crawler) => <a href={hrefFor(crawler)}>{crawler.name}</a> },
          { head: 'Verified', look: 'number', cell: proven('verified') },
          { head: 'Spoofed', look: 'number', cell: proven('spoofed') },
          { head: 'Observed', look: 'number', cell: ({ observed }) => count(observed) },
          {
            head: 'Statuses',
            look: 'tallies example',
            cell: (crawler) =>
              largestFirst(crawler.byStatus).map(([status, hits]) => (
                <Mark tone={statusTone(status)}>
                  <a href={hrefFor(crawler, ['status', 'is', status])}>{status}</a>{' '}
                  <span class="quiet">×{count(hits)}</span>
                </Mark>
              )),
          },
        ]}
      />
      <div id="others">
        <Panel title="What they requested">
          <UrlTable name="others" held={data.others} />
        </Panel>
      </div>
    </>
  );
}
