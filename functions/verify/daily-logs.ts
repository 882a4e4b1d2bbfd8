// The scheduled run: it reads the recent files again each time, and overwrites each day's result.

import { DAY_MS, dayOf } from '../../shared/formats/days.ts';
import { downloadedRanges } from '../../shared/logs/identity/range-files.ts';
import { Verifier, type VerifierOptions } from '../../shared/logs/identity/verifier.ts';
import { readVisits, type VisitOptions } from '../../shared/logs/read-visits.ts';
import type { LogSource } from '../../shared/logs/source.ts';
import { VisitTally } from '../../shared/logs/visit-tally.ts';
import type { LogReading, Visits } from '../../shared/model/log-summary.ts';
import type { Blobs } from '../../shared/store/blobs.ts';
import { FORMAT_VERSION } from '../../shared/store/layout.ts';
import { readJson, writeJson } from '../../shared/store/packing.ts';
import { readInParts } from './log-parts.ts';

export interface DailyOptions extends VerifierOptions, VisitOptions {
  /** The URL of a folder of range files. By default Google's. */
  readonly ranges?: string;
}

/** Stored as `days/YYYY-MM-DD.json`. */
interface DayResult extends Visits {
  readonly formatVersion: number;
  readonly day: string;
  /** False for a day that had not ended, or that began before the files that were read. */
  readonly complete: boolean;
  readonly warnings: readonly string[];
}

/** Stored as `last-run.json`. */
export interface DailyRun extends LogReading {
  readonly formatVersion: number;
  readonly ranAt: string;
  /** The days whose result was written. */
  readonly days: readonly Pick<DayResult, 'day' | 'claimed' | 'verified' | 'spoofed' | 'unknown'>[];
}

/** Whole days before today. Two, so that logs delivered late, or one missed run, lose nothing. */
const DAYS_READ = 2;

/** A run that is `unfinished` goes on when it is called again with the same `now`. */
export async function runDailyLogs(
  source: LogSource,
  blobs: Blobs,
  now: number,
  options: DailyOptions,
  isTimeUp: () => boolean = () => false,
): Promise<DailyRun | 'unfinished' | 'superseded'> {
  const today = Math.floor(now / DAY_MS);
  const verifier = new Verifier(downloadedRanges(options.ranges, blobs, now), options);
  const tallies = new Map<number, VisitTally>();
  const reading = await readInParts(blobs, now, {
    // A file is written after its lines, so these files hold every line of the days that are read.
    files: (after) => source((today - DAYS_READ) * DAY_MS, after),
    read: (files, onVisit) => readVisits(files, verifier, options, onVisit),
    isTimeUp,
    onVisit(visit) {
      const day = Math.floor(visit.entry.at / DAY_MS);
      const tally = tallies.get(day) ?? new VisitTally();
      tallies.set(day, tally);
      tally.add(visit);
    },
  });
  if (typeof reading === 'string') return reading;

  // A day on which no crawler came has a result too, if the logs cover it.
  const { period } = reading;
  for (let day = today - DAYS_READ; period && day < today; day++) {
    const isCovered = Date.parse(period.from) < (day + 1) * DAY_MS && Date.parse(period.to) >= day * DAY_MS;
    if (isCovered && !tallies.has(day)) tallies.set(day, new VisitTally());
  }

  const days = [];
  for (const [index, tally] of [...tallies].sort(([a], [b]) => a - b)) {
    const { visits, warnings } = tally.finish();
    const day = dayOf(index * DAY_MS);
    const key = `days/${day}.json`;
    const stored = await readJson<DayResult>(blobs, key);
    if (stored && knowsMore(stored, visits)) continue;
    const complete = stored?.complete || (index >= today - DAYS_READ && index < today);
    await writeJson(blobs, key, {
      formatVersion: FORMAT_VERSION,
      day,
      complete,
      ...visits,
      warnings,
    } satisfies DayResult);
    const { claimed, verified, spoofed, unknown } = visits;
    days.push({ day, claimed, verified, spoofed, unknown });
  }
  const run = { formatVersion: FORMAT_VERSION, ranAt: new Date(now).toISOString(), days, ...reading };
  await writeJson(blobs, 'last-run.json', run);
  return run;
}

const otherRequests = ({ otherCrawlers }: Visits): number => Object.values(otherCrawlers).reduce((a, b) => a + b, 0);

/** A later run may see only the end of a day, or may find DNS down. */
function knowsMore(stored: Visits, fresh: Visits): boolean {
  const moreRequests = stored.claimed + otherRequests(stored) - fresh.claimed - otherRequests(fresh);
  return moreRequests > 0 || (moreRequests === 0 && stored.unknown < fresh.unknown);
}
