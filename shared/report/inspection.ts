// What an inspection leads with, and its two devices side by side, wherever it is shown.
import { plural } from '../formats/wording.ts';
import { COVERAGE } from '../googlebot/coverage.ts';
import type { Device } from '../googlebot/crawlers.ts';
import type { Destination, DeviceResult, Inspection, RobotsDecision } from '../model/inspection.ts';
import type { ConsoleMessage, RenderResource } from '../model/records.ts';

/** For a redirect, what matters is where it leads. A canonical that redirects to its own page stands for that page. */
export const leadingDestination = ({ indexable, destination }: Inspection): Destination | null =>
  indexable ? null : destination;

/** The answer as a sentence, in three parts so that the middle one can be stressed. */
export function verdictOf(inspection: Inspection): { words: [string, string, string]; indexable: boolean | null } {
  const destination = leadingDestination(inspection);
  const { indexable } = destination ?? inspection;
  const can = indexable ? 'can' : 'cannot';
  if (!destination) {
    if (inspection.coverage === COVERAGE.notCrawled)
      return { indexable: null, words: ['This URL was ', 'not checked', '.'] };
    const hasErrors = indexable && inspection.details.some(({ severity }) => severity === 'error');
    return { indexable, words: ['Google ', can, ` index this URL${hasErrors ? ', but it has errors' : ''}.`] };
  }
  const redirects = `This URL redirects to a page ${destination.outside ? 'on another site ' : ''}that`;
  return {
    indexable,
    words: indexable === null ? [`${redirects} was `, 'not checked', '.'] : [`${redirects} Google `, can, ' index.'],
  };
}

export function robotsWords({ allowed, line }: RobotsDecision): string {
  if (line === null) return allowed ? 'Allowed' : 'Unavailable';
  return `${allowed ? 'Allowed' : 'Blocked'} by line ${line}`;
}

export type OnDevices<Item> = Item & { readonly devices: readonly Device[] };

/** What is the same on both devices is listed once. */
function merged<Item>(
  results: readonly DeviceResult[],
  itemsOf: (result: DeviceResult) => readonly Item[],
): OnDevices<Item>[] {
  const rows = new Map<string, OnDevices<Item>>();
  for (const result of results) {
    for (const item of itemsOf(result)) {
      const key = JSON.stringify(item);
      rows.set(key, { ...item, devices: [...new Set([...(rows.get(key)?.devices ?? []), result.device])] });
    }
  }
  return [...rows.values()];
}

export const isTroubled = ({ outcome, status = 0, truncated }: RenderResource): boolean =>
  outcome === 'blocked' || outcome === 'failed' || status >= 400 || !!truncated;

/** Trouble first, and what was never requested last. */
export function resourcesOn(results: readonly DeviceResult[]): OnDevices<RenderResource>[] {
  const rankOf = (resource: RenderResource): number =>
    isTroubled(resource) ? -1 : Number(resource.outcome === 'skipped');
  return merged(results, ({ resources }) => resources).sort((a, b) => rankOf(a) - rankOf(b));
}

export type ConsoleRow = OnDevices<ConsoleMessage & { readonly times: number }>;

const isCrash = ({ level, text }: ConsoleMessage): boolean => level === 'error' && text.startsWith('Uncaught');

const LEVELS: readonly ConsoleMessage['level'][] = ['error', 'warning', 'info', 'log'];

/** Worst first, so that no list is cut before the crash. */
export function consoleOn(results: readonly DeviceResult[]): ConsoleRow[] {
  const rankOf = (message: ConsoleMessage): number => (isCrash(message) ? -1 : LEVELS.indexOf(message.level));
  const counted = ({ console }: DeviceResult): Omit<ConsoleRow, 'devices'>[] =>
    [...Map.groupBy(console, ({ level, text }) => level + text).values()].map((same) => ({
      ...(same[0] as ConsoleMessage),
      times: same.length,
    }));
  return merged(results, counted).sort((a, b) => rankOf(a) - rankOf(b));
}

/** Undefined if every message was kept. */
export function omittedMessagesOn(results: readonly DeviceResult[]): string | undefined {
  const omitted = results.flatMap(({ device, consoleOmitted }) =>
    consoleOmitted > 0 ? `${plural(consoleOmitted, 'more message')} on ${device}` : [],
  );
  return omitted.length > 0 ? `Counted, but not kept: ${omitted.join(' and ')}.` : undefined;
}

/** What went wrong while the page was rendered, each with the list that tells more. */
export function troubleOn({ incomplete, resources, console }: DeviceResult): { text: string; list: string }[] {
  const [crashes, failures] = [console.filter(isCrash).length, resources.filter(isTroubled).length];
  return [
    crashes > 0 && { list: 'console', text: plural(crashes, 'uncaught error') },
    failures > 0 && { list: 'resources', text: `${plural(failures, 'resource')} did not load` },
    incomplete !== null && { list: 'resources', text: incomplete },
  ].filter((trouble) => trouble !== false);
}
