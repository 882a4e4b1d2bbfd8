// A crawl's output folder, which on this machine is also its bucket and holds its table.
import { accessSync, constants, existsSync, mkdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { hostOf } from '../../shared/googlebot/url.ts';
import { UsageError } from '../../shared/model/errors.ts';
import { type Progress, readProgress } from '../../shared/pipeline/control.ts';
import type { CrawlRequest } from '../../shared/pipeline/create-plan.ts';
import type { Table } from '../../shared/pipeline/ports.ts';
import { damageError } from '../../shared/store/damage.ts';
import { DRAFTS_FOLDER, FILES, KEYS } from '../../shared/store/layout.ts';
import { readOnlyTable, sqliteTable } from './sqlite-table.ts';

export const FOLDER_PREFIX = 'botsight-';

const TABLE = 'data/table.sqlite';
const LOCK = 'data/lock';
/** Why the last run ended, if an error ended it. */
export const LAST_ERROR = 'data/last-error.txt';
const SQLITE_BUSY = 5;

export function defaultFolder({ config, list }: CrawlRequest, id: string): string {
  return folderNameFor(config.seeds[0] ?? list?.[0]?.url ?? '', id);
}

export function folderNameFor(url: string, id: string): string {
  return `${FOLDER_PREFIX}${hostOf(url).replace(/[^\w.-]+/g, '-')}-${id}`;
}

/** Refuses a folder in which a crawl would overwrite something. */
export function checkUnused(folder: string): void {
  if (existsSync(join(folder, KEYS.plan))) {
    throw new UsageError(
      `${folder} already holds a crawl. Choose another --out, or continue it with: botsight resume ${folder}`,
    );
  }
  const taken = [...Object.values(FILES), 'warc'].find((name) => existsSync(join(folder, name)));
  if (taken) throw new UsageError(`${join(folder, taken)} already exists. Choose another --out.`);
  try {
    mkdirSync(join(folder, 'data'), { recursive: true });
  } catch (error) {
    throw new UsageError(`Cannot create the output folder ${folder}: ${(error as Error).message}`);
  }
}

export function openTable(folder: string): Table & Disposable {
  return sqliteTable(join(folder, TABLE));
}

/** Changes nothing in the folder. Undefined for a download, and for a crawl that has yet to take its first step. */
export async function progressIn(folder: string, id: string): Promise<Progress | undefined> {
  if (!existsSync(join(folder, TABLE))) return undefined;
  try {
    using table = readOnlyTable(join(folder, TABLE));
    return await readProgress(table, id);
  } catch (error) {
    if (sqliteCodeOf(error) === undefined) throw error;
    throw damageError({ location: folder }, TABLE, `cannot be read (${(error as Error).message})`);
  }
}

/** Whether a process is working in the folder. */
export function isTaken(folder: string): boolean {
  if (!existsSync(join(folder, LOCK))) return false;
  using lock = new DatabaseSync(join(folder, LOCK), { readOnly: true });
  return !runsNow(lock, 'SELECT * FROM sqlite_schema');
}

/**
 * Makes this process the folder's only writer, and clears what a killed one left half written. The operating system
 * holds SQLite's lock, and so frees it however the process ends.
 */
export function takeFolder(folder: string): Disposable {
  // Its error names the folder and the cause, where SQLite's would not.
  accessSync(join(folder, 'data'), constants.W_OK);
  // `isTaken` holds the lock for an instant.
  const lock = new DatabaseSync(join(folder, LOCK), { timeout: 250 });
  if (!runsNow(lock, 'PRAGMA journal_mode = MEMORY; BEGIN EXCLUSIVE')) {
    lock.close();
    throw new UsageError(`Another botsight process is already working in ${folder}.`);
  }
  rmSync(join(folder, DRAFTS_FOLDER), { recursive: true, force: true });
  return lock;
}

/** False if another process has the database locked. */
function runsNow(database: DatabaseSync, sql: string): boolean {
  try {
    database.exec(sql);
    return true;
  } catch (error) {
    if (sqliteCodeOf(error) === SQLITE_BUSY) return false;
    throw error;
  }
}

const sqliteCodeOf = (error: unknown): number | undefined => (error as { errcode?: number }).errcode;
