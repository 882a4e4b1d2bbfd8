import type { AuditInfo } from '../audits/audit.ts';
import { AUDITS_BY_ID, failsGate } from '../audits/catalog.ts';
import { describeTrouble } from '../model/host-trouble.ts';
import type { Severity, Summary } from '../model/results.ts';
import { causeLines, describeCauses, RANKINGS } from './cause-wording.ts';
import type { Excerpt } from './excerpt.ts';
import { comparisonLeadOf, lossesFirst } from './losses.ts';
import { sampledAuditsOf } from './skipped-audits.ts';
import { XML_DECLARATION, xmlText } from './xml.ts';

export const JUNIT_EXAMPLES = 200;

interface TestCase {
  readonly name: string;
  readonly result: 'passed' | 'failure' | 'skipped';
  readonly message?: string;
  readonly lines?: readonly string[];
}

/** One test case for the crawl itself, and one for each audit. Findings below `failOn` are output of a passing case. */
export function junitReport(summary: Summary, excerpts: ReadonlyMap<string, Excerpt>, failOn: Severity): string {
  const notChecked = [...summary.skippedAudits, ...sampledAuditsOf(summary)];
  function caseOf({ id: name, title, fix }: AuditInfo): TestCase {
    const excerpt = excerpts.get(name);
    if (!excerpt) return { name, result: summary.failure || notChecked.includes(name) ? 'skipped' : 'passed' };
    const { urls, examples, more } = excerpt;
    const causes = summary.findings.find(({ id }) => id === name)?.causes;
    const ranked = causes
      ? [`Causes, by ${RANKINGS[causes.rankedBy]}:`, ...causeLines(causes, summary.origin), '']
      : [];
    const lines = [...ranked, ...examples.map(({ url, evidence }) => `${url}: ${evidence}`)];
    return {
      name,
      result: failsGate(name, failOn) ? 'failure' : 'passed',
      message: `${title} (${describeCauses(urls, causes)})`,
      lines: [...lines, ...(more > 0 ? [`and ${more} more in findings.csv`] : []), `Fix: ${fix}`],
    };
  }
  const { limits, troubledHosts } = summary;
  const failure = summary.failure ?? summary.error ?? troubledHosts.map(describeTrouble)[0];
  const cases: TestCase[] = [
    {
      name: 'crawl',
      result: failure ? 'failure' : 'passed',
      message: failure,
      lines: [...comparisonLeadOf(summary), ...limits],
    },
    ...[...AUDITS_BY_ID.values()].sort(lossesFirst).map(caseOf),
  ];
  const count = (result: TestCase['result']): number => cases.filter((test) => test.result === result).length;
  const seconds = (Date.parse(summary.endedAt) - Date.parse(summary.startedAt)) / 1000;
  const totals = `tests="${cases.length}" failures="${count('failure')}" errors="0" time="${seconds}"`;
  return `${XML_DECLARATION}<testsuites name="botsight" ${totals}>
  <testsuite name="${xmlText(summary.scope.join(', '))}" ${totals} skipped="${count('skipped')}">
${cases.map((test) => `    <testcase classname="botsight" name="${test.name}">${bodyOf(test)}</testcase>\n`).join('')}  </testsuite>
</testsuites>
`;
}

function bodyOf({ result, message = '', lines = [] }: TestCase): string {
  const text = xmlText(lines.join('\n'));
  if (result === 'failure') return `<failure message="${xmlText(message)}">${text}</failure>`;
  if (result === 'skipped') return '<skipped/>';
  return text && `<system-out>${text}</system-out>`;
}
