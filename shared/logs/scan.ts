// Reads log files, and passes on the requests that name a crawler. Nothing is kept of any other request.

import { maskedSample } from '../formats/access-log/address.ts';
import type { LogEntry, LogFormat } from '../formats/access-log/format.ts';
import { isDataLine, LineReader } from '../formats/access-log/line-reader.ts';
import { linesOf } from '../formats/access-log/lines.ts';
import { detached, remembering } from '../formats/access-log/strings.ts';
import { type Claim, CRAWLER_HINT, claimOf } from '../googlebot/identity/claims.ts';
import type { LogFileStats, LogReading, RejectedLine } from '../model/log-summary.ts';
import { downloadingAhead } from './read-ahead.ts';
import { RepeatFinder } from './repeats.ts';
import type { LogFile } from './source.ts';

export interface ClaimSink {
  add(claim: Claim, entry: LogEntry): void;
  /** Resolves when the sink can take more. */
  ready(): Promise<void>;
}

export type Scan = Pick<LogReading, 'files' | 'lines' | 'rejected' | 'rejectedSamples' | 'period' | 'warnings'>;

/** The earliest and latest times that were seen. */
interface Span {
  from: number;
  to: number;
}

const MAX_SAMPLES = 10;

/** A file with no readable line among this many is not a log, and the rest of it is not read. */
const MAX_LINES_BEFORE_A_READABLE_ONE = 10_000;

const rememberedClaimOf = remembering(claimOf);

export async function scanLogs(logFiles: AsyncIterable<LogFile>, sink: ClaimSink, format?: LogFormat): Promise<Scan> {
  const repeats = new RepeatFinder();
  const span: Span = { from: Infinity, to: -Infinity };
  const files: LogFileStats[] = [];
  const rejectedSamples: RejectedLine[] = [];
  const warnings: string[] = [];

  for await (const file of downloadingAhead(logFiles)) {
    const scan = new FileScan(file.name, sink, new LineReader(format), span);
    const onDamage = (): unknown =>
      warnings.push(`${file.name} is cut short or damaged. The lines that could be read are counted.`);
    const onRepeat = (earlier: LogFile): unknown => (scan.overlaps = earlier);
    for await (const lines of repeats.withoutRepeats(file, linesOf(file.open(), onDamage), onRepeat)) {
      scan.read(lines);
      if (scan.isHopeless) break;
      await sink.ready();
    }
    const { stats, samples, warning } = scan.finish();
    files.push(stats);
    rejectedSamples.push(...samples.slice(0, MAX_SAMPLES - rejectedSamples.length));
    if (warning) warnings.push(warning);
  }

  const total = (count: 'lines' | 'rejected'): number => files.reduce((sum, file) => sum + file[count], 0);
  const period =
    span.from <= span.to ? { from: new Date(span.from).toISOString(), to: new Date(span.to).toISOString() } : null;
  return { files, lines: total('lines'), rejected: total('rejected'), rejectedSamples, period, warnings };
}

class FileScan {
  /** An earlier file that had some of its lines. */
  overlaps: LogFile | undefined;
  readonly #name: string;
  readonly #sink: ClaimSink;
  readonly #reader: LineReader;
  readonly #span: Span;
  readonly #samples: RejectedLine[] = [];
  #lineNumber = 0;
  #lines = 0;
  #rejected = 0;
  #missingField: string | undefined;

  constructor(name: string, sink: ClaimSink, reader: LineReader, span: Span) {
    this.#name = name;
    this.#sink = sink;
    this.#reader = reader;
    this.#span = span;
  }

  get isHopeless(): boolean {
    return this.#rejected === this.#lines && this.#lines >= MAX_LINES_BEFORE_A_READABLE_ONE;
  }

  /** Of other visitors' requests only the first and last of each group are parsed, to learn the log's period. */
  read(lines: readonly string[]): void {
    let last: string | undefined;
    for (const line of lines) {
      this.#lineNumber++;
      if (!isDataLine(line)) {
        this.#reader.directive(line);
        continue;
      }
      this.#lines++;
      const userAgent = this.#reader.userAgent(line);
      const claim = userAgent && CRAWLER_HINT.test(userAgent) && rememberedClaimOf(userAgent);
      if (userAgent === undefined) this.#reject(line);
      else if (claim) this.#passOn(claim, line);
      else {
        if (last === undefined) this.#parse();
        last = line;
      }
    }
    if (last !== undefined && this.#reader.userAgent(last) !== undefined) this.#parse();
  }

  finish(): { stats: LogFileStats; samples: readonly RejectedLine[]; warning?: string } {
    const name = this.#name;
    if (this.#rejected === this.#lines) {
      const warning = `Skipped ${name}: ${this.#whySkipped()}.`;
      return { stats: { name, format: null, lines: 0, rejected: 0 }, samples: [], warning };
    }
    const stats = { name, format: this.#reader.formatName ?? null, lines: this.#lines, rejected: this.#rejected };
    const warning =
      (this.overlaps && `${name} overlaps ${this.overlaps.name}. The lines that they share are counted once.`) ??
      (this.#missingField && `Some lines of ${name} have no ${this.#missingField} field, and were rejected.`);
    return { stats, samples: this.#samples, warning };
  }

  #whySkipped(): string {
    if (this.overlaps) return `it repeats ${this.overlaps.name}`;
    if (this.#lines === 0) return 'it holds no requests';
    if (!this.#missingField) return 'it is not an access log in a format that botsight reads';
    return `its lines have no ${this.#missingField} field, which is needed to find Googlebot. Add it to the server's log format`;
  }

  #passOn(claim: Claim, line: string): void {
    const entry = this.#parse();
    if (entry) this.#sink.add(claim, entry);
    else this.#reject(line);
  }

  #parse(): LogEntry | null {
    const entry = this.#reader.parse();
    if (entry && entry.at < this.#span.from) this.#span.from = entry.at;
    if (entry && entry.at > this.#span.to) this.#span.to = entry.at;
    return entry;
  }

  #reject(line: string): void {
    if (++this.#rejected > MAX_SAMPLES) return;
    this.#missingField ??= this.#reader.fieldMissingFrom(line);
    this.#samples.push({ file: this.#name, line: this.#lineNumber, text: detached(maskedSample(line)) });
  }
}
