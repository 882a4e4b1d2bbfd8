export interface LogFile {
  /** For messages: a path, or an s3:// URL. */
  readonly name: string;
  /** The bytes as they are stored, which may be compressed. */
  open(): AsyncIterable<Uint8Array>;
  /** A pipe can be opened only once. */
  readonly isPipe?: boolean;
  /** The size of a file that is far away, and so worth downloading before its turn. */
  readonly remoteBytes?: number;
}

/** Lists log files. A bucket leaves out those written before `modifiedSince`, and those up to the name `after`. */
export type LogSource = (modifiedSince?: number, after?: string) => AsyncIterable<LogFile>;
