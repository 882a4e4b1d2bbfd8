// A log run that outlasts its invocation stores the visits that it has read as a part, and the next invocation reads on.
// Parts are numbered, and the next long run overwrites them.
import type { LogFile } from '../../shared/logs/source.ts';
import type { Visit } from '../../shared/logs/visit.ts';
import type { LogReading } from '../../shared/model/log-summary.ts';
import { BlobWriter } from '../../shared/store/blob-writer.ts';
import type { Blobs } from '../../shared/store/blobs.ts';
import { readJsonLines } from '../../shared/store/packing.ts';

/** A part's first line. A message can come twice, so a part counts only if it begins where the one before it ends. */
interface Start {
  readonly runAt: number;
  readonly afterFile: string | undefined;
}

/** A part's last line. */
interface End {
  readonly lastFile: string | undefined;
  readonly reading: LogReading;
}

export interface PartReader {
  /** The files after the one that is named. */
  files(afterFile: string | undefined): AsyncIterable<LogFile>;
  read(files: AsyncIterable<LogFile>, onVisit: (visit: Visit) => void): Promise<LogReading>;
  onVisit(visit: Visit): void;
  isTimeUp(): boolean;
}

/** Finding the lines that files share takes memory for each file. */
const MAX_FILES_IN_PART = 20_000;
const MAX_REJECTED_SAMPLES = 10;

const keyOf = (part: number): string => `parts/${part}.jsonl.gz`;

/**
 * Gives `onVisit` the visits of the run's stored parts, and then those of the files that are left.
 * It is `unfinished` if another part had to be stored, and `superseded` if a later run has taken the parts over.
 */
export async function readInParts(
  blobs: Blobs,
  runAt: number,
  reader: PartReader,
): Promise<LogReading | 'unfinished' | 'superseded'> {
  const ends: End[] = [];
  for (;;) {
    const start = { runAt, afterFile: ends.at(-1)?.lastFile };
    const end = await replayPart(blobs, keyOf(ends.length), start, reader);
    if (end === 'superseded') return end;
    if (end) ends.push(end);
    else {
      const last = await readNextPart(blobs, keyOf(ends.length), start, reader);
      return last ? ends.reduceRight((later, { reading }) => joined(reading, later), last) : 'unfinished';
    }
  }
}

async function replayPart(
  blobs: Blobs,
  key: string,
  start: Start,
  { onVisit }: PartReader,
): Promise<End | 'superseded' | undefined> {
  for await (const line of readJsonLines<Start | Visit | End>(blobs, key)) {
    if ('claim' in line) onVisit(line);
    else if ('reading' in line) return line;
    else if (line.runAt > start.runAt) return 'superseded';
    else if (line.runAt < start.runAt || line.afterFile !== start.afterFile) break;
  }
  return undefined;
}

/** Undefined if files are left. Otherwise nothing is stored. */
async function readNextPart(
  blobs: Blobs,
  key: string,
  start: Start,
  reader: PartReader,
): Promise<LogReading | undefined> {
  const writer = new BlobWriter(blobs, key);
  writer.addJson(start);
  let [count, isCut] = [0, false];

  async function* inStepWithWriter(file: LogFile): AsyncGenerator<Uint8Array> {
    for await (const chunk of file.open()) {
      await writer.flush();
      yield chunk;
    }
  }
  async function* filesInTime(): AsyncGenerator<LogFile> {
    for await (const file of reader.files(start.afterFile)) {
      isCut = count > 0 && (count === MAX_FILES_IN_PART || reader.isTimeUp());
      if (isCut) return;
      count++;
      yield { ...file, open: () => inStepWithWriter(file) };
    }
  }

  try {
    const reading = await reader.read(filesInTime(), (visit) => {
      writer.addJson(visit);
      reader.onVisit(visit);
    });
    if (!isCut) return reading;
    writer.addJson({ lastFile: reading.files.at(-1)?.name, reading } satisfies End);
    await writer.close();
    return undefined;
  } finally {
    await writer.abandon();
  }
}

function joined(earlier: LogReading, later: LogReading): LogReading {
  const times = [earlier, later].flatMap(({ period }) => (period ? [period.from, period.to] : [])).sort();
  const [from, to] = [times[0], times.at(-1)];
  return {
    method: later.method,
    rangeFiles: later.rangeFiles.length > 0 ? later.rangeFiles : earlier.rangeFiles,
    files: [...earlier.files, ...later.files],
    lines: earlier.lines + later.lines,
    rejected: earlier.rejected + later.rejected,
    rejectedSamples: [...earlier.rejectedSamples, ...later.rejectedSamples].slice(0, MAX_REJECTED_SAMPLES),
    period: from && to ? { from, to } : null,
    warnings: [...new Set([...earlier.warnings, ...later.warnings])],
  };
}
