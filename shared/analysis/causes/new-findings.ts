// After a comparison, a CI job should hear only of the new findings, and so only of their causes.

import type { Diff } from '../../model/comparison.ts';
import type { Finding, Summary } from '../../model/results.ts';
import { FILES, KEYS } from '../../store/layout.ts';
import { readJson, readJsonLines } from '../../store/packing.ts';
import type { JudgedCrawl } from '../../store/stored-results.ts';
import { CauseTally, type Example } from './cause-tally.ts';

type Named = Pick<Finding, 'id' | 'url' | 'target'>;

const keyOf = ({ id, url, target = '' }: Named): string => `${id} ${url} ${target}`;

/** The new findings, and the summary with their causes in place of all. A crawl that was compared with none has only new ones. */
export async function newFindingsOf(
  crawl: JudgedCrawl,
): Promise<{ summary: Summary; findings: AsyncIterable<Finding> | Finding[] }> {
  const { summary, blobs } = crawl;
  if (!summary.changes) return { summary, findings: crawl.findings() };

  const stored = await Array.fromAsync(readJsonLines<Named>(blobs, KEYS.previous('newFindings')));
  // Format 1 kept nothing but diff.json, which names no targets.
  const keys = new Set(
    (stored.length > 0 ? stored : (await readJson<Diff>(blobs, FILES.diff))?.newFindings)?.map(keyOf),
  );
  const findings: Finding[] = [];
  for await (const finding of crawl.findings())
    if (keys.has(keyOf(finding)) || keys.has(keyOf({ ...finding, target: undefined }))) findings.push(finding);

  const examples: Example[] = [];
  const tally = new CauseTally((example) => examples.push(example));
  const byUrl = Map.groupBy(findings, ({ url }) => url);
  for await (const row of crawl.rows()) {
    tally.add(byUrl.get(row.url) ?? [], row);
    byUrl.delete(row.url);
  }
  for (const withoutRow of byUrl.values()) tally.add(withoutRow);
  await Array.fromAsync(tally.finish(examples));
  const causes = tally.result();
  return {
    summary: { ...summary, findings: summary.findings.map((group) => ({ ...group, causes: causes.get(group.id) })) },
    findings,
  };
}
