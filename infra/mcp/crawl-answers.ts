// What a model needs to know of a crawl, out of all that is stored.
import type { Inspection } from '../../shared/model/inspection.ts';
import type { Summary } from '../../shared/model/results.ts';
import { consoleOn, isTroubled, resourcesOn, verdictOf } from '../../shared/report/inspection.ts';
import { comparisonLeadOf } from '../../shared/report/losses.ts';
import type { ListedCrawl } from '../app/explore/crawl-list.ts';
import { stateOf } from '../app/explore/crawl-state.ts';
import type { Answer } from './answer.ts';

export const incompleteNote = (complete: boolean): string | false =>
  !complete && 'The crawl is incomplete. What it did not reach was not checked, and is in none of these results.';

export function listEntryOf(crawl: ListedCrawl): object {
  const { folder, seed, mode, summary, problem } = crawl;
  return {
    crawl: folder,
    state: stateOf(crawl),
    mode,
    seed,
    startedAt: summary?.startedAt,
    pages: summary?.urls.pages,
    problem,
  };
}

export function crawlAnswer(crawl: ListedCrawl): Answer {
  const { folder, seed, status, summary, problem } = crawl;
  const state = stateOf(crawl);
  const named = { crawl: folder, state, seed };
  if (state === 'failed') return { data: { ...named, error: problem ?? summary?.failure }, isError: true };
  if (summary && (state === 'finished' || state === 'incomplete')) {
    return {
      notes: [
        incompleteNote(summary.complete),
        ...comparisonLeadOf(summary),
        'Call findings or query for the details.',
      ],
      data: { ...named, ...essentialsOf(summary) },
    };
  }
  const { phase, fetched, failed, rendered, queued, troubledHosts } = status ?? {};
  return {
    notes: [
      state === 'running'
        ? 'The crawl is running. Call status with this crawl until it is not.'
        : 'The crawl was interrupted. The user can continue it with: botsight resume FOLDER',
    ],
    data: { ...named, phase, fetched, failed, rendered, queued, troubledHosts },
  };
}

function essentialsOf({ startedAt, endedAt, limits, overrides, urls, coverage, findings, changes }: Summary): object {
  const found = findings.map(({ id, severity, urls }) => ({ id, severity, urls }));
  return { startedAt, endedAt, limits, overrides, urls, coverage, findings: found, changes };
}

export function inspectionAnswer(folder: string, inspection: Inspection): Answer {
  const { resources, console, findings, details, hops, devices, ...page } = inspection;
  return {
    notes: [
      verdictOf(inspection).words.join(''),
      'The folder has report.html, and screenshot.png if the page was rendered.',
    ],
    data: {
      crawl: folder,
      ...page,
      hops: hops.map(({ url, status, coverage, title, canonical }) => ({ url, status, coverage, title, canonical })),
      findings: details,
      devices: devices.map(({ resources, console, ...result }) => ({ ...result, resources: resources.length })),
      failedResources: resourcesOn(devices).filter(isTroubled),
      console: consoleOn(devices),
    },
  };
}
