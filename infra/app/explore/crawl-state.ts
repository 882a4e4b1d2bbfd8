// The app's script uses this too, so it imports only types.
import type { ListedCrawl } from './crawl-list.ts';

export type ShownState = 'running' | 'failed' | 'finished' | 'incomplete' | 'interrupted';

export function stateOf({ status, summary, problem }: ListedCrawl): ShownState {
  if (status?.running) return 'running';
  if (problem || summary?.failure) return 'failed';
  if (!summary || (status && status.phase !== 'done')) return 'interrupted';
  return summary.complete ? 'finished' : 'incomplete';
}
