// One crawl while it is being explored. What is costly to work out is kept for the next request.

import type { Diff } from '../../../shared/model/comparison.ts';
import type { ListResult, Summary } from '../../../shared/model/results.ts';
import { FILES, FORMAT_VERSION } from '../../../shared/store/layout.ts';
import { readJson, readJsonLines } from '../../../shared/store/packing.ts';
import { readResults } from '../../../shared/store/stored-results.ts';
import { fileBlobs } from '../../local/file-blobs.ts';
import type { QueryOptions, QuerySession } from '../query/answer.ts';
import { openQuerySession } from '../query/session.ts';
import type { Replay } from '../results/what-if.ts';

/** Keeps the answer for the last key, unless it failed. */
function keepingLast<Key, Value>(work: (key: Key) => Promise<Value>): (key: Key) => Promise<Value> {
  let last: { key: Key; answer: Promise<Value> } | undefined;
  return (key) => {
    if (last && last.key === key) return last.answer;
    const asked = { key, answer: work(key) };
    last = asked;
    asked.answer.catch(() => {
      if (last === asked) last = undefined;
    });
    return asked.answer;
  };
}

export class OpenCrawl {
  readonly folder: string;
  #session: Promise<QuerySession> | undefined;
  #replaying: Promise<unknown> = Promise.resolve();

  constructor(folder: string) {
    this.folder = folder;
  }

  readonly session = keepingLast<void, QuerySession>(() => (this.#session = openQuerySession(this.folder)));

  /** The one that agrees with the tables. An older crawl's tables were judged anew, and its own summary was not. */
  readonly summary = keepingLast<void, Summary>(async () => {
    const { summary } = await readResults(fileBlobs(this.folder), this.folder);
    if (summary.formatVersion === FORMAT_VERSION) return summary;
    await this.session();
    return (await import('../query/build-tables.ts')).summaryOfBuiltTables(this.folder);
  });

  readonly list = keepingLast<void, ListResult[]>(() =>
    Array.fromAsync(readJsonLines<ListResult>(fileBlobs(this.folder), FILES.list)),
  );

  /** Against the crawl in the folder `earlier`, or else the comparison that it stored, if any. */
  readonly diff = keepingLast<string | undefined, Diff | undefined>(async (earlier) =>
    earlier
      ? (await import('../results/folder.ts')).diffFolders(earlier, this.folder)
      : readJson(fileBlobs(this.folder), FILES.diff),
  );

  readonly #replay = keepingLast<string, Replay>(async (text) =>
    (await import('../results/what-if.ts')).replayRobots(this.folder, { robotsTxt: new TextEncoder().encode(text) }),
  );

  /** One at a time, since each holds the link graph. Those that typing has superseded meanwhile are skipped. */
  replay(robotsTxt: string, signal: AbortSignal): Promise<Replay> {
    const replay = this.#replaying.then(() => {
      signal.throwIfAborted();
      return this.#replay(robotsTxt);
    });
    this.#replaying = replay.catch(() => {});
    return replay;
  }

  /** The caller vouches for the type. */
  async rows<Row>(sql: string, options: QueryOptions): Promise<Row[]> {
    return (await (await this.session()).query(sql, options)).rows as Row[];
  }

  close(): void {
    this.#session?.then(
      (session) => session.close(),
      () => {},
    );
  }
}
