import { count } from '../../../shared/formats/wording.ts';
import { hostOf, originOf, resolveUrl } from '../../../shared/googlebot/url.ts';
import { DailyVisits } from '../../../shared/logs/daily-visits.ts';
import { bareHostOf, matchHosts } from '../../../shared/logs/hosts.ts';
import { knownUrls, pageAt } from '../../../shared/logs/known-urls.ts';
import { readVisits } from '../../../shared/logs/read-visits.ts';
import { checkReadable } from '../../../shared/logs/summarize.ts';
import { Counter } from '../../../shared/model/counts.ts';
import { UsageError } from '../../../shared/model/errors.ts';
import type { JudgedCrawl } from '../../../shared/store/stored-results.ts';
import type { LogOptions } from '../logs/analyze-logs.ts';
import { logSource } from '../logs/file-source.ts';
import { localVerifier } from '../logs/verify-address.ts';
import type { Imported } from './imported.ts';

/** A log tells no scheme or port, so a host's are those under which the crawl knows it. */
function originFinder({ summary, manifest }: JudgedCrawl): (host: string) => string {
  const origins = [...manifest.origins.toSorted(), originOf(`${summary.origin}/`)];
  const byHost = new Map(origins.map((origin) => [bareHostOf(hostOf(`${origin}/`)), origin]));
  return (host) => byHost.get(host) ?? `https://${host}`;
}

export async function readAccessLogs(
  inputs: readonly string[],
  crawl: JudgedCrawl,
  options: LogOptions,
): Promise<Imported> {
  const visits = new DailyVisits();
  const [hosts, googleHosts] = [new Counter(), new Set<string>()];
  const reading = await readVisits(logSource(inputs)(), localVerifier(options), options, (visit) => {
    visits.add(visit);
    if (visit.standing === 'spoofed') return;
    hosts.add(visit.host);
    if (visit.claim.class && visit.standing === 'verified') googleHosts.add(visit.host);
  });
  checkReadable(reading);
  const advice = 'To see why, run botsight logs on them: behind a CDN or a proxy they need --trusted-proxy.';
  const { '': unnamed, ...byHost } = hosts.result();
  if (!reading.period || (!unnamed && Object.keys(byHost).length === 0)) {
    const fault = `None of the ${count(reading.lines)} lines of the logs is a real crawler's request. ${advice}`;
    throw new UsageError([fault, ...reading.warnings].join('\n'));
  }

  const known = await knownUrls(crawl);
  const { crawledHostsOf, warnings } = matchHosts({ byHost }, crawl);
  const originAt = originFinder(crawl);
  const mainHost = bareHostOf(hostOf(`${crawl.summary.origin}/`));
  function urlOf(host: string | null, path: string): string | null {
    const crawled = crawledHostsOf(host);
    const home = crawled.includes(mainHost) ? mainHost : (crawled[0] ?? host ?? mainHost);
    return pageAt(known, crawled, path)?.url ?? resolveUrl(originAt(home) + path);
  }

  // A log that names no host is one server's, and may say nothing of the crawl's other hosts.
  const covered = [...googleHosts].flatMap((host) => (host ? crawledHostsOf(host) : mainHost));
  const period = { from: reading.period.from.slice(0, 10), to: reading.period.to.slice(0, 10) };
  const noGoogle =
    googleHosts.size === 0 ? [`No request of Google's was verified, so pages get no hits. ${advice}`] : [];
  const rejected =
    reading.rejected > 0 ? [`${count(reading.rejected)} of ${count(reading.lines)} lines could not be read.`] : [];
  return {
    visits: { header: { period, origins: [...new Set(covered.map(originAt))].sort() }, rows: visits.rows(urlOf) },
    warnings: [...reading.warnings, ...rejected, ...warnings, ...noGoogle],
  };
}
