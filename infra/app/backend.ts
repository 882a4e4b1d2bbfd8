// Where a crawl runs: in this process, or on a stack. The commands drive either through this.

import type { Credentials } from '../../shared/model/plan.ts';
import type { Summary } from '../../shared/model/results.ts';
import type { Progress } from '../../shared/pipeline/control.ts';
import type { CrawlRequest } from '../../shared/pipeline/create-plan.ts';

export interface CrawlJob {
  readonly request: CrawlRequest;
  readonly credentials: Credentials;
  /** The config's proxy, with its password. */
  readonly proxy?: string;
  readonly out: string | undefined;
  readonly stack: string | undefined;
}

export interface Watch {
  /** Stops the crawl. It still gets a report, and can be resumed. */
  readonly signal?: AbortSignal;
  onProgress?(progress: Progress): void;
}

export interface CrawlResult {
  /** The output folder. */
  readonly out: string;
  readonly summary: Summary;
  /** Whether `resume` could get further. */
  readonly resumable: boolean;
  /** Why a stack could not judge the crawl. It has then been judged here, without a comparison. */
  readonly judgingError?: string;
}

export interface CrawlStatus extends Progress {
  /** What `resume`, `status` and `stop` take: a folder here, an id on a stack. */
  readonly name: string;
  /** False also for a local crawl whose process was killed. */
  readonly running: boolean;
}

/** Without a `name`, `status` and `stop` mean every crawl that can be found, and `resume` the newest on a stack. */
export interface Backend {
  crawl(job: CrawlJob, watch: Watch): Promise<CrawlResult>;
  resume(
    name: string | undefined,
    options: {
      readonly credentials: Credentials;
      readonly proxy?: string;
      readonly out?: string;
      readonly maxCost?: number;
    },
    watch: Watch,
  ): Promise<CrawlResult>;
  status(name?: string): Promise<CrawlStatus[]>;
  /** Returns the crawls that were running. `force` ends them at once, without a report. */
  stop(name?: string, force?: boolean): Promise<CrawlStatus[]>;
}
