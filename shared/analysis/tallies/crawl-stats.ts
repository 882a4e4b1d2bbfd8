// Search Console's Crawl Stats, for the requests that this crawl sent to the hosts in its scope.

import { fileTypeOf, OTHER_FILE_TYPE, UNKNOWN_FILE_TYPE } from '../../googlebot/crawl-stats.ts';
import { isRedirect, isServerError } from '../../googlebot/status.ts';
import { hostOf } from '../../googlebot/url.ts';
import { Counter } from '../../model/counts.ts';
import type { RequestRecord } from '../../model/records.ts';
import type { CrawlStats } from '../../model/results.ts';
import type { RobotsFile } from '../../model/robots-file.ts';
import type { Manifest } from '../../store/stored-crawl.ts';

const MAX_STEPS = 60;
const MIN_STEP_MS = 100;

type Host = { -readonly [Field in keyof CrawlStats['hosts'][number]]: CrawlStats['hosts'][number][Field] };

interface Totals {
  requests: number;
  bytes: number;
  ms: number;
}

const noTotals = (): Totals => ({ requests: 0, bytes: 0, ms: 0 });

function averaged({ requests, bytes, ms }: Totals): Pick<CrawlStats, 'requests' | 'bytes' | 'averageResponseMs'> {
  return { requests, bytes, averageResponseMs: requests && Math.round((10 * ms) / requests) / 10 };
}

function typeOf({ status, mimeType, url }: RequestRecord): string {
  if (typeof status === 'string' || status >= 400) return UNKNOWN_FILE_TYPE;
  return isRedirect(status) ? OTHER_FILE_TYPE : fileTypeOf(mimeType, url);
}

export class CrawlStatsTally {
  readonly #startedAt: number;
  readonly #stepMs: number;
  readonly #steps: Totals[];
  readonly #total = noTotals();
  readonly #hosts = new Map<string, Host>();
  readonly #by = { status: new Counter(), type: new Counter(), purpose: new Counter(), agent: new Counter() };

  constructor({ startedAt, endedAt, scope }: Manifest, robotsFiles: readonly RobotsFile[]) {
    this.#startedAt = startedAt;
    this.#stepMs = Math.max(Math.ceil((endedAt - startedAt) / MAX_STEPS), MIN_STEP_MS);
    this.#steps = Array.from({ length: Math.max(Math.ceil((endedAt - startedAt) / this.#stepMs), 1) }, noTotals);
    const states = new Map(robotsFiles.map(({ origin, state }) => [hostOf(`${origin}/`), state]));
    for (const host of scope) {
      const robotsTxt = states.get(host) ?? 'unavailable';
      this.#hosts.set(host, { host, requests: 0, robotsTxt, dnsFailures: 0, connectionFailures: 0, serverErrors: 0 });
    }
  }

  add(request: RequestRecord): void {
    const { url, at, status } = request;
    const host = this.#hosts.get(hostOf(url));
    if (!host) return;
    host.requests++;
    if (status === 'dns') host.dnsFailures++;
    else if (typeof status === 'string') host.connectionFailures++;
    else if (isServerError(status)) host.serverErrors++;

    // The clocks of two machines may differ a little.
    const step = Math.min(Math.max(Math.floor((at - this.#startedAt) / this.#stepMs), 0), this.#steps.length - 1);
    for (const totals of [this.#total, this.#steps[step] as Totals]) {
      totals.requests++;
      totals.bytes += request.bytes;
      totals.ms += request.ms;
    }
    this.#by.status.add(String(status));
    this.#by.type.add(typeOf(request));
    this.#by.purpose.add(request.purpose);
    this.#by.agent.add(request.agent);
  }

  result(): CrawlStats {
    return {
      ...averaged(this.#total),
      byStatus: this.#by.status.result(),
      byFileType: this.#by.type.result(),
      byPurpose: this.#by.purpose.result(),
      byAgent: this.#by.agent.result(),
      overTime: this.#steps.map((totals, step) => ({
        at: new Date(this.#startedAt + step * this.#stepMs).toISOString(),
        ...averaged(totals),
      })),
      hosts: [...this.#hosts.values()].filter(({ requests }) => requests > 0),
    };
  }
}
