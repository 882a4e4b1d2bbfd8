// The queries that a stack saves in its workgroup. Each runs as it stands, on every schedule.
// They keep to the SQL that Athena and DuckDB share, so that a test can check their answers.
import type { Question } from '../tables/questions.ts';

/** Only complete runs are compared: a page that a run never reached has not changed. */
const LAST_TWO_RUNS = `runs as (
  select schedule, crawl,
    lag(crawl) over (partition by schedule order by startedAt) as earlier,
    row_number() over (partition by schedule order by startedAt desc) as age
  from crawls
  where schedule is not null and complete
), latest as (
  select schedule, crawl, earlier from runs where age = 1
)`;

export const SAVED_QUERIES: readonly Question[] = [
  {
    id: 'indexable-over-time',
    question: 'How has the number of indexable pages moved, from one complete run to the next?',
    sql: `select schedule, startedAt, crawl, pages, indexable,
  indexable - lag(indexable) over (partition by schedule order by startedAt) as change
from crawls
where schedule is not null and complete
order by schedule, startedAt`,
  },
  {
    id: 'findings-over-time',
    question: 'How many URLs had each error and warning in each complete run? Empty means not checked.',
    sql: `with audits as (
  select distinct schedule, id
  from crawl_findings join crawls using (crawl)
  where severity in ('error', 'warning')
)
select crawls.schedule, audits.id, startedAt, crawls.crawl,
  case when found.id is null then 0 else found.urls end as urls
from crawls
join audits on audits.schedule = crawls.schedule
left join crawl_findings as found on found.crawl = crawls.crawl and found.id = audits.id
where complete
order by crawls.schedule, audits.id, startedAt`,
  },
  {
    id: 'coverage-over-time',
    question: 'Why could pages not be indexed, in each complete run?',
    sql: `select schedule, startedAt, crawl, coverage, crawl_coverage.pages
from crawl_coverage join crawls using (crawl)
where schedule is not null and complete
order by schedule, startedAt, coverage`,
  },
  {
    id: 'segments-over-time',
    question: 'What share of each segment could be indexed, in each complete run?',
    sql: `select schedule, segment, startedAt, crawl, counts.pages, counts.indexable,
  round(100 * cast(counts.indexable as double) / nullif(counts.checked, 0), 1) as percent
from crawl_segments as counts join crawls using (crawl)
where schedule is not null and complete
order by schedule, segment, startedAt`,
  },
  {
    id: 'speed-and-cost',
    question: 'How fast did the site answer each crawl, and what did the crawl cost?',
    sql: `select origin, schedule, startedAt, crawl, complete, requests, responseMs, usd
from crawls
order by origin, startedAt`,
  },
  {
    id: 'verdict-changes',
    question: 'In which of the stored runs did each page gain or lose its place in the index, and why?',
    sql: `with verdicts as (
  select schedule, url, startedAt, crawl, pages.indexable, coverage,
    lag(pages.indexable) over (partition by schedule, url order by startedAt) as wasIndexable
  from pages join crawls using (crawl)
  where schedule is not null and complete and kind = 'page' and outcome <> 'skipped'
)
select schedule, url, startedAt, crawl, indexable, coverage
from verdicts
where indexable <> wasIndexable
order by schedule, startedAt desc, url`,
  },
  {
    id: 'lost-inlinks',
    question: 'Which indexable pages lost internal links between the last two complete runs?',
    sql: `with ${LAST_TWO_RUNS}
select schedule, later.url, earlier.inlinks as had, later.inlinks as has
from latest
join pages as later on later.crawl = latest.crawl
join pages as earlier on earlier.crawl = latest.earlier and earlier.url = later.url
where later.indexable and later.inlinks < earlier.inlinks
order by schedule, earlier.inlinks - later.inlinks desc, later.url`,
  },
  {
    id: 'broken-link-ages',
    question: 'Since which of the stored runs has each URL been linked while broken?',
    sql: `with ${LAST_TWO_RUNS}
select latest.schedule, target, min_by(links.crawl, startedAt) as firstSeen,
  count_if(links.crawl = latest.crawl) as pages
from links
join crawls on crawls.crawl = links.crawl
join latest on latest.schedule = crawls.schedule
where status >= 400
group by latest.schedule, target
having count_if(links.crawl = latest.crawl) > 0
order by latest.schedule, firstSeen, target`,
  },
];
