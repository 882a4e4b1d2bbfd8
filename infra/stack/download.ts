import type { StackFile, StackPorts } from '../../shared/aws/stack.ts';
import { UsageError } from '../../shared/model/errors.ts';
import type { Plan } from '../../shared/model/plan.ts';
import type { Summary } from '../../shared/model/results.ts';
import type { Progress } from '../../shared/pipeline/control.ts';
import { FILES, KEYS } from '../../shared/store/layout.ts';
import { writeJson } from '../../shared/store/packing.ts';
import { readPlan } from '../../shared/store/stored-crawl.ts';
import { readSummary } from '../../shared/store/stored-results.ts';
import { WARC_SOURCE } from '../../shared/store/warc-source.ts';
import type { CrawlResult } from '../app/backend.ts';
import { fileBlobs } from '../local/file-blobs.ts';
import { checkUnused, defaultFolder, takeFolder } from '../local/folder.ts';
import { copyFiles, isCopied, isWarc, listFiles, removePartialFiles } from './copy-files.ts';

export interface Stack extends StackPorts {
  readonly name: string;
  /** Rebuilds the results of a downloaded crawl. */
  readonly judgeHere: (folder: string) => Promise<Summary>;
}

/** What only a running crawl reads. */
const WORKING_DATA = /^data\/(cache|drafts|orders|seen|verify)\/|\.claim$/;

/** Where a crawl may be downloaded to: an unused folder, or one that holds an earlier download of it. */
export async function folderFor({ blobs }: StackPorts, id: string, out: string | undefined): Promise<string> {
  if (!(await blobs(id).get(KEYS.plan)))
    throw new UsageError(`The crawl ${id} is past the stack's retentionDays, and its data is gone.`);
  const folder = out ?? defaultFolder(await readPlan(blobs(id), id), id);
  const earlier = (await fileBlobs(folder).get(KEYS.plan)) && (await readPlan(fileBlobs(folder), folder));
  if (earlier?.id !== id) checkUnused(folder);
  return folder;
}

export async function downloadCrawl(
  stack: Stack,
  { id, judged, judgingError, resumable }: Progress,
  out: string,
): Promise<CrawlResult> {
  using _lock = takeFolder(out);
  const [source, target] = [stack.blobs(id), fileBlobs(out)];
  const files = (await listFiles(stack, id)).filter(({ key }) => !WORKING_DATA.test(key));
  const leavesWarcs = !needsWarcFiles(await readPlan(source, id), await readSummary(source));
  const wanted = files.filter((file) => !(leavesWarcs && isWarc(file)));
  const lacksWarcs = leavesWarcs && files.some((file) => isWarc(file) && !isCopied(file, out));
  const steps = Map.groupBy(wanted, stepOf);

  // The plan comes first, so that a download that was cut can be repeated, and the summary last, as it says "whole".
  await copyFiles(steps.get('plan') ?? [], out);
  await target.delete(FILES.summary);
  await (lacksWarcs ? writeJson(target, WARC_SOURCE, { stack: stack.name, crawl: id }) : target.delete(WARC_SOURCE));
  for (const step of ['results', 'facts', 'summary'] as const) await copyFiles(steps.get(step) ?? [], out);
  await removePartialFiles(out);

  // A crawl that the verify function gave up on is judged here.
  const stored = judged ? await readSummary(target) : undefined;
  const summary = stored ?? (await stack.judgeHere(out));
  return { out, summary, resumable, judgingError };
}

function stepOf({ key }: StackFile): 'plan' | 'results' | 'facts' | 'summary' {
  if (key === KEYS.plan) return 'plan';
  if (key === FILES.summary) return 'summary';
  return /^(data|warc)\//.test(key) ? 'facts' : 'results';
}

/** Whether judging the crawl again would read its pages: to show one, to upgrade it, or for a rule with work left. */
function needsWarcFiles({ mode, firstFormat, config }: Plan, summary: Summary | undefined): boolean {
  if (mode === 'inspect' || firstFormat !== undefined) return true;
  return summary ? summary.extractions.some(({ failed }) => failed > 0) : Object.keys(config.extract).length > 0;
}
