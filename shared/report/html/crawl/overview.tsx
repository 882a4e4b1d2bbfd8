import type { ComponentChildren, VNode } from 'preact';
import { count, percent, plural } from '../../../formats/wording.ts';
import { COVERAGE } from '../../../googlebot/coverage.ts';
import { checkedPages, type Severity, type Summary } from '../../../model/results.ts';
import { comparisonLeadOf, lossesOf } from '../../losses.ts';
import { Headline, largestFirst, Shares } from '../charts.tsx';
import { Callout, Mark, Panel } from '../elements.tsx';
import { evidenceHref, pagesHref } from '../explorer/links.tsx';
import { sum } from '../format.ts';
import { Changes } from './changes.tsx';
import { findingAnchor, whereFound } from './findings.tsx';
import { ListHeadline } from './list-results.tsx';
import { Depths, Segments } from './structure.tsx';

const WORST_SHOWN = 6;

/** `children` are further panels. */
export function Overview({ summary, children }: { summary: Summary; children?: ComponentChildren }): VNode {
  const { list } = summary;
  if (summary.failure) return <Caveats summary={summary} />;
  return (
    <>
      <Losses summary={summary} />
      <Caveats summary={summary} />
      {list ? <ListHeadline {...list} /> : <SiteHeadline summary={summary} />}
      <div class="columns">
        <Worst summary={summary} />
        <Exclusions summary={summary} />
      </div>
      {summary.changes && <Changes changes={summary.changes} advice={summary.findings} />}
      {children}
      {!list && (
        <div class="columns">
          <Segments summary={summary} />
          <Depths summary={summary} />
        </div>
      )}
    </>
  );
}

function Losses({ summary }: { summary: Summary }): VNode | null {
  const [title, ...lines] = comparisonLeadOf(summary);
  if (!summary.changes || !title) return null;
  return <Callout tone={lossesOf(summary.changes).length > 0 ? 'error' : 'notice'} title={title} lines={lines} />;
}

function Caveats({ summary: { failure, complete, limits, overrides, failingFindings } }: { summary: Summary }): VNode {
  const partial = 'Some URLs were not visited, so these figures describe only a part of the site.';
  return (
    <>
      {failure && <Callout tone="error" title="The site could not be crawled" lines={[failure]} />}
      {!failure && !complete && (
        <Callout tone="warning" title="This crawl is incomplete" lines={[partial, ...limits]} />
      )}
      {complete && limits.length > 0 && <Callout tone="notice" title="Limits that were reached" lines={limits} />}
      {overrides.length > 0 && (
        <Callout tone="notice" title="Where this crawl differs from Google’s" lines={overrides} />
      )}
      {!!failingFindings && (
        <Callout tone="error" title={`The check failed on ${plural(failingFindings, 'finding')}`} lines={[]} />
      )}
    </>
  );
}

function SiteHeadline({ summary }: { summary: Summary }): VNode {
  const { urls, findings } = summary;
  const checked = checkedPages(summary);
  const unvisited = urls.pages - checked;
  const tally = (severity: Severity): VNode => {
    const total = sum(findings.filter((group) => group.severity === severity).map((group) => group.urls));
    if (total === 0)
      return <Mark tone={summary.complete && !summary.changes?.notRechecked?.[severity] ? 'good' : 'notice'}>0</Mark>;
    return (
      <Mark tone={severity}>
        <a href={evidenceHref(['severity', 'is', severity])}>{count(total)}</a>
      </Mark>
    );
  };
  return (
    <Headline
      parts={[{ value: urls.indexable, tone: 'good' }]}
      whole={checked}
      figures={{
        Indexable: <a href={pagesHref(['indexable', 'is', true])}>{percent(urls.indexable, checked)}</a>,
        Errors: tally('error'),
        Warnings: tally('warning'),
        Notices: tally('notice'),
        'Pages rendered': urls.rendered && <a href={pagesHref(['rendered', 'is', true])}>{count(urls.rendered)}</a>,
        'Renders reused': urls.renderReused && (
          <a href={pagesHref(['renderReused', 'is', true])}>{count(urls.renderReused)}</a>
        ),
        'Not in the render sample': urls.notSampled && (
          <a href={pagesHref(['notSampled', 'is', true])}>{count(urls.notSampled)}</a>
        ),
        'Found, not crawled': unvisited > 0 && (
          <a href={pagesHref(['coverage', 'is', COVERAGE.notCrawled])}>{count(unvisited)}</a>
        ),
      }}
    >
      Google can index <b>{count(urls.indexable)}</b> of the {plural(checked, 'page')} checked.
    </Headline>
  );
}

function Worst({ summary }: { summary: Summary }): VNode {
  const problems = summary.findings.filter(({ severity }) => severity !== 'notice');
  return (
    <Panel title="Fix these first">
      {problems.length === 0 &&
        (summary.complete ? (
          <Mark tone="good">No errors and no warnings.</Mark>
        ) : (
          <Mark tone="notice">No errors and no warnings in the part that was crawled.</Mark>
        ))}
      <ol class="rows worst">
        {problems.slice(0, WORST_SHOWN).map((group) => (
          <li>
            <Mark tone={group.severity}>
              <span class="unseen">{group.severity}</span>
              <a href={`#${findingAnchor(group.id)}`}>{group.title}</a>
            </Mark>
            <b>{plural(group.urls, 'URL')}</b>
            <small>{whereFound(group)}</small>
          </li>
        ))}
      </ol>
      {problems.length > WORST_SHOWN && (
        <p class="note">
          <a href="#findings">And {count(problems.length - WORST_SHOWN)} more</a>
        </p>
      )}
    </Panel>
  );
}

function Exclusions({ summary: { coverage } }: { summary: Summary }): VNode {
  const reasons = largestFirst(coverage).filter(
    ([reason]) => reason !== COVERAGE.indexable && reason !== COVERAGE.notCrawled,
  );
  return (
    <Panel title="What Google cannot index, and why">
      {reasons.length === 0 && <Mark tone="good">Every page that was checked is indexable.</Mark>}
      <Shares
        shares={reasons.map(([reason, value]) => ({
          label: reason,
          href: pagesHref(['coverage', 'is', reason]),
          value,
          tone: 'notice',
        }))}
      />
    </Panel>
  );
}
