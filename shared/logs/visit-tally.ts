import type { LogEntry } from '../formats/access-log/format.ts';
import { DAY_MS } from '../formats/days.ts';
import { count } from '../formats/wording.ts';
import type { Claim } from '../googlebot/identity/claims.ts';
import type { Claimant, Period, Visits } from '../model/log-summary.ts';
import { isGoogleCrawler, isNotCrawler, type Verification } from './identity/verification.ts';
import { OtherCrawlers } from './other-crawlers.ts';
import { isPrivate } from './proxies.ts';
import { VerifiedHits } from './verified-hits.ts';
import type { Visit } from './visit.ts';

interface Claims extends Verification {
  hits: number;
  readonly agents: Set<string>;
}

const PROXY_ADVICE = 'To use the forwarded address, name the proxy with --trusted-proxy';

/** After this many days without a request, a site's owner should hear of it. */
const MIN_SILENT_DAYS = 3;

function listOf(claimants: readonly Claims[]): Claimant[] {
  return claimants
    .map(({ ip, hits, agents, hostname }) => ({ ip, hits, agents: [...agents].sort(), hostname }))
    .sort((a, b) => b.hits - a.hits || (a.ip < b.ip ? -1 : 1));
}

/** Sorts claims into verified, spoofed and unknown. */
export class VisitTally {
  readonly #verified = new VerifiedHits();
  readonly #unverified = new Map<string, Claims>();
  readonly #otherCrawlers = new OtherCrawlers();
  #claimed = 0;
  #withoutAddress = 0;
  #anyForwarded = false;

  add(visit: Visit): void {
    const { claim, entry, host, url, standing, verification } = visit;
    if (claim.class) this.#claimed++;
    if (!claim.class) this.#otherCrawlers.add(visit);
    else if (!verification) this.#withoutAddress++;
    else if (standing === 'verified') this.#verified.add(claim, entry, host, url);
    else this.#addUnverified(claim, entry, verification);
  }

  #addUnverified(claim: Claim, entry: LogEntry, verification: Verification): void {
    this.#anyForwarded ||= entry.forwardedFor !== '';
    const claimant = this.#unverified.get(verification.ip) ?? { ...verification, hits: 0, agents: new Set() };
    claimant.hits++;
    claimant.agents.add(claim.name);
    this.#unverified.set(verification.ip, claimant);
  }

  /** `period` is that of the logs, whose days are all listed. */
  finish(period: Period | null = null): { visits: Visits; warnings: string[] } {
    const { verified, ...stats } = this.#verified.stats(period);
    const claimants = [...this.#unverified.values()];
    const proxy = verified === 0 && claimants.every(({ ip }) => isPrivate(ip)) && claimants[0];
    const spoofers = listOf(claimants.filter((claims) => !proxy && isNotCrawler(claims)));
    const mismatched = listOf(claimants.filter(isGoogleCrawler));
    const spoofed = spoofers.reduce((sum, { hits }) => sum + hits, 0);
    const counts = { claimed: this.#claimed, verified, spoofed, unknown: this.#claimed - verified - spoofed };
    const lastVisit = stats.days.findLast(({ requests }) => requests > 0)?.day;
    const silentDays = lastVisit && period ? (Date.parse(period.to.slice(0, 10)) - Date.parse(lastVisit)) / DAY_MS : 0;
    const warnings = [
      silentDays >= MIN_SILENT_DAYS &&
        `Google’s last verified request was on ${lastVisit}, and the logs go on for ${count(silentDays)} more days. Check whether a firewall keeps it out, or a new proxy hides its address.`,
      proxy &&
        `Every claim to be Google comes from a private address, so the log shows a proxy, and they count as unknown. ${PROXY_ADVICE} ${proxy.ip}`,
      verified === 0 &&
        spoofed > 0 &&
        `No claim to be Google was verified. If the site is behind a CDN or a proxy, the log shows its addresses. ${this.#anyForwarded ? PROXY_ADVICE : 'Add X-Forwarded-For to the log format'}.`,
      this.#withoutAddress > 0 &&
        `Claims with no visitor's address count as unknown (${count(this.#withoutAddress)} here): the log has a host name, or only a trusted proxy.`,
      this.#verified.isFull &&
        `Only the first ${count(stats.urls.length)} URLs are listed. Requests for others count as refreshes of an unknown file type.`,
      this.#otherCrawlers.isFull &&
        'The other crawlers asked for too many URLs to list them all. Their totals are whole.',
    ];
    const crawlers = this.#otherCrawlers.result();
    const otherCrawlers = Object.fromEntries(crawlers.map(({ name, claimed }) => [name, claimed]));
    return {
      visits: { ...counts, ...stats, spoofers, mismatched, otherCrawlers, crawlers },
      warnings: warnings.filter((warning) => typeof warning === 'string'),
    };
  }
}
