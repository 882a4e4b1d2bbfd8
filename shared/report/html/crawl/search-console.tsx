import type { VNode } from 'preact';
import { count, plural } from '../../../formats/wording.ts';
import type { IndexingSummary, SearchSummary } from '../../../model/imports.ts';
import type { Summary } from '../../../model/results.ts';
import { describeAgreement, describeTraffic, LEFT_OUT, NEVER_FOUND, SEARCH_CUT } from '../../import-wording.ts';
import { Panel, SiteLink } from '../elements.tsx';
import { PageLink } from '../explorer/links.tsx';
import { Table } from '../table.tsx';

/** None until Search Console's data has been imported. */
export function searchConsoleChapters(summary: Summary): { id: string; title: string; content: VNode }[] {
  const { search, indexing, origin } = summary;
  if (!search && !indexing) return [];
  const content = (
    <>
      <p class="intro">
        {search ? `${describeTraffic(search)}.` : 'No clicks have been imported.'} {search?.isCut && SEARCH_CUT}{' '}
        {!indexing && 'None of Google’s verdicts have been imported.'}
      </p>
      {search && <NotFound notFound={search.notFound} />}
      {indexing && <Verdicts indexing={indexing} origin={origin} />}
    </>
  );
  return [{ id: 'search-console', title: 'Search Console', content }];
}

function NotFound({ notFound: { urls, clicks, examples } }: Pick<SearchSummary, 'notFound'>): VNode {
  if (urls === 0) return <Panel title={NEVER_FOUND}>None of the imported URLs.</Panel>;
  return (
    <Panel title={NEVER_FOUND} note={`${plural(urls, 'URL')}, with ${plural(clicks, 'click')}.`}>
      <Table
        rows={examples}
        columns={[
          { head: 'URL', look: 'main', cell: ({ url }) => <SiteLink url={url} /> },
          { head: 'Clicks', look: 'number', cell: (row) => count(row.clicks) },
          { head: 'Impressions', look: 'number', cell: (row) => count(row.impressions) },
        ]}
      />
      {urls > examples.length && (
        <p class="note">
          These have the most clicks. For all: <code>botsight query DIR "from search where not found"</code>
        </p>
      )}
    </Panel>
  );
}

function Verdicts({ indexing, origin }: { indexing: IndexingSummary; origin: string }): VNode {
  const { leftOutByGoogle, differences } = indexing;
  const leftOut = leftOutByGoogle > 0 ? ` ${LEFT_OUT}: ${count(leftOutByGoogle)}.` : '';
  return (
    <Panel title="Google’s verdicts" note={describeAgreement(indexing) + leftOut}>
      {differences.length > 0 && (
        <>
          <Table
            rows={differences}
            columns={[
              { head: 'Google', cell: ({ google }) => google },
              { head: 'botsight', cell: ({ botsight }) => botsight },
              {
                head: 'Example',
                look: 'example',
                cell: ({ examples: [url = ''] }) => <PageLink {...{ url, origin }} />,
              },
              { head: 'URLs', look: 'number', cell: ({ urls }) => count(urls) },
            ]}
          />
          <p class="note">
            Google’s verdict is that of its last visit, and the page may have changed since. For all:{' '}
            <code>botsight query DIR "from indexing where not agrees"</code>
          </p>
        </>
      )}
    </Panel>
  );
}
