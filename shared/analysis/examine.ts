// Turns one record into subjects, and puts each before its audits.
import { isAccepted } from '../audits/accepted.ts';
import type { Audit, Subjects, UrlSubject } from '../audits/audit.ts';
import { CATALOG, SEVERITIES } from '../audits/catalog.ts';
import { resourceLoadsOf } from '../audits/loads.ts';
import { routeOf } from '../audits/route.ts';
import type { RowNode, Site, UrlNode } from '../audits/site.ts';
import { paritySubjectOf } from '../audits/versions.ts';
import type { Extracted } from '../formats/extraction/rule.ts';
import { describeStopped } from '../formats/structured-data/rich-results.ts';
import { COVERAGE } from '../googlebot/coverage.ts';
import { customOf } from '../model/extraction.ts';
import type { UrlRecord } from '../model/records.ts';
import type { Finding, PageRow } from '../model/results.ts';
import type { Signals } from '../model/signals.ts';
import { causeIdOf } from './causes/cause-id.ts';
import { rowOf } from './verdict.ts';

/** A page can hold tens of thousands of links, and one template can put them on every page. */
const MAX_NOTICES_PER_AUDIT = 10;

const applyingTo = new WeakMap<Site, typeof CATALOG>();

/** They are chosen once for a site, and not for each of its URLs. */
function auditsFor(site: Site): typeof CATALOG {
  const known = applyingTo.get(site);
  if (known) return known;
  const chosen = Object.fromEntries(
    Object.entries(CATALOG).map(([on, audits]) => [on, audits.filter(({ applies }) => applies?.(site) !== false)]),
  ) as unknown as typeof CATALOG;
  applyingTo.set(site, chosen);
  return chosen;
}

/** A sitemap or robots.txt has no segment. */
export function audit<On extends keyof Subjects>(
  on: On,
  url: string,
  subject: Subjects[On],
  site: Site,
  segment?: string,
): Finding[] {
  const findings: Finding[] = [];
  const audits = auditsFor(site)[on] as readonly Audit<On>[];
  for (let index = 0; index < audits.length; index++) {
    const found = (audits[index] as Audit<On>).check(subject, site);
    if (!found || (Array.isArray(found) && found.length === 0)) continue;
    const { id, severity } = audits[index] as Audit<On>;
    const all = Array.isArray(found) ? found : [found];
    for (const evidence of severity === 'notice' ? all.slice(0, MAX_NOTICES_PER_AUDIT) : all) {
      const seen = typeof evidence === 'string' ? { id, severity, url, evidence } : { id, severity, url, ...evidence };
      const finding = Object.assign(seen, { cause: causeIdOf(seen, segment) });
      findings.push(isAccepted(finding, site.plan.config.accept) ? { ...finding, accepted: true } : finding);
    }
  }
  return findings;
}

/** Few pages have a link with a finding, so their links are indexed only then. */
function anchorsIn({ links }: Signals): Subjects['page']['anchorOf'] {
  let byUrl: Map<string, Signals['links'][number]> | undefined;
  return (url) => {
    byUrl ??= new Map(links.map((link) => [link.url, link]));
    const { text, position } = byUrl.get(url) ?? {};
    return { text, position };
  };
}

function richResultsOf(signals: Signals | null): Pick<PageRow, 'richResults' | 'richResultsStopped'> {
  const facts = signals?.facts;
  const results = facts?.richResults ?? (facts?.structuredData.length === 0 ? { earned: [], stopped: [] } : undefined);
  return { richResults: results?.earned ?? null, richResultsStopped: results?.stopped.map(describeStopped) ?? null };
}

export interface Examined {
  readonly node: RowNode;
  readonly record: UrlRecord;
  readonly signals: Signals | null;
  /** The node of each link, where it has one. */
  readonly targets: readonly (UrlNode | undefined)[];
  readonly extracted: Extracted;
}

/** The findings come worst first. */
export function examineUrl(
  { node, record, signals, targets, extracted }: Examined,
  site: Site,
): { row: PageRow; findings: Finding[] } {
  const { url, result } = node;
  const row = Object.assign(
    rowOf(node, record, signals),
    richResultsOf(signals),
    { blockedFor: site.blockedFor(url), custom: customOf(extracted) },
    site.imported(node),
  );
  const subject: UrlSubject = {
    url,
    node,
    result,
    record,
    indexable: row.indexable,
    route: routeOf(url, site.nodes),
    row,
    earlier: site.earlier?.get(url),
  };
  let findings = audit('url', url, subject, site, row.segment);

  if (record.outcome === 'fetched' && record.raw && signals?.facts && !signals.redirect) {
    const linkedNotIndexable = targets.filter(
      (to): to is UrlNode => !!to && to.coverage !== COVERAGE.indexable && !!to.result,
    );
    const loads = resourceLoadsOf(record, site.nodes);
    // Spelt out, since spreading `subject` would take as long as all the audits that find nothing.
    const page: Subjects['page'] = {
      url,
      node,
      result,
      indexable: row.indexable,
      route: subject.route,
      row,
      earlier: subject.earlier,
      record,
      signals,
      raw: record.raw,
      facts: signals.facts,
      linkedNotIndexable,
      anchorOf: anchorsIn(signals),
      loads,
      extracted,
    };
    findings = findings.concat(audit('page', url, page, site, row.segment));
  }
  const parity = paritySubjectOf(record, site.plan);
  if (parity) findings = findings.concat(audit('parity', url, parity, site, row.segment));
  findings.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const counted = findings.filter(({ accepted }) => !accepted).map(({ id }) => id);
  return { row: Object.assign(row, { findings: [...new Set(counted)] }), findings };
}
