export type Counts = Readonly<Record<string, number>>;

/** Counts by key. A map, because keys such as a site's sections are not ours to choose. */
export class Counter<Key extends string | number = string> {
  readonly #counts = new Map<Key, number>();

  add(key: Key, count = 1): void {
    this.#counts.set(key, (this.#counts.get(key) ?? 0) + count);
  }

  /** Largest first. */
  result(limit?: number): Counts {
    const sorted = [...this.#counts]
      .filter(([, count]) => count > 0)
      .sort(([keyA, a], [keyB, b]) => b - a || (keyA < keyB ? -1 : 1));
    return Object.fromEntries(sorted.slice(0, limit));
  }
}

export function countBy<Item>(items: Iterable<Item>, keyOf: (item: Item) => string): Counts {
  const counter = new Counter();
  for (const item of items) counter.add(keyOf(item));
  return counter.result();
}
