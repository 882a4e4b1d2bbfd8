// The rows of the `visits` table: requests by URL, day, crawler and status.
import { detached } from '../formats/access-log/strings.ts';
import { DAY_MS, dayOf } from '../formats/days.ts';
import type { VisitRow } from '../model/imports.ts';
import type { Visit } from './visit.ts';

type Group = Pick<VisitRow, 'day' | 'agent' | 'status' | 'verified'>;

/** A URL is held once, as a number, and each row as a place in two arrays. False claims are left out. */
export class DailyVisits {
  /** The number of each path, by host. */
  readonly #hosts = new Map<string, Map<string, number>>();
  /** The place of each URL's number. */
  readonly #groups = new Map<string, Group & { readonly places: Map<number, number> }>();
  readonly #hits: number[] = [];
  readonly #lastAt: number[] = [];
  #urls = 0;

  /** How many rows it holds. */
  get size(): number {
    return this.#hits.length;
  }

  add({ claim, entry: { at, status }, host, url, standing }: Visit): void {
    if (standing === 'spoofed' || !url.startsWith('/')) return;
    const key = `${Math.floor(at / DAY_MS)} ${claim.name} ${status} ${standing}`;
    let group = this.#groups.get(key);
    if (!group) {
      const agent = claim.name.toLowerCase();
      group = { day: dayOf(at), agent, status, verified: standing === 'verified', places: new Map() };
      this.#groups.set(key, group);
    }
    const number = this.#numberOf(host, url);
    const place = group.places.get(number) ?? this.#hits.length;
    group.places.set(number, place);
    this.#hits[place] = (this.#hits[place] ?? 0) + 1;
    this.#lastAt[place] = Math.max(this.#lastAt[place] ?? at, at);
  }

  /** In a fixed order. Paths to which `urlOf` gives one URL are added up. It can be called once. */
  *rows(urlOf: (host: string | null, path: string) => string | null): Generator<VisitRow> {
    const urls = new Array<string | null>(this.#urls);
    for (const [host, paths] of this.#hosts)
      for (const [path, number] of paths) urls[number] = urlOf(host || null, path);
    this.#hosts.clear();
    for (const [, { places, ...group }] of [...this.#groups].sort(([a], [b]) => (a < b ? -1 : 1))) {
      const urlAt = (number: number): string => urls[number] as string;
      const numbers = [...places.keys().filter(urlAt)].sort((a, b) => (urlAt(a) < urlAt(b) ? -1 : 1));
      let [hits, lastAt] = [0, -Infinity];
      for (const [index, number] of numbers.entries()) {
        const place = places.get(number) as number;
        hits += this.#hits[place] as number;
        lastAt = Math.max(lastAt, this.#lastAt[place] as number);
        if (urlAt(numbers[index + 1] ?? -1) === urlAt(number)) continue;
        yield { url: urlAt(number), ...group, hits, lastAt };
        [hits, lastAt] = [0, -Infinity];
      }
    }
  }

  #numberOf(host: string, path: string): number {
    const paths = this.#hosts.get(host) ?? new Map<string, number>();
    const known = paths.get(path);
    if (known !== undefined) return known;
    this.#hosts.set(host, paths.set(detached(path), this.#urls));
    return this.#urls++;
  }
}
