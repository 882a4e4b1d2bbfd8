// A comparison's lists can be as long as the site, so each is stored by itself and diff.json is streamed from them.
// They stay with the crawl: its report can then be made again, with other accepted findings, without the earlier crawl.
import { isAccepted } from '../../audits/accepted.ts';
import type { Changes, Diff } from '../../model/comparison.ts';
import type { CrawlConfig } from '../../model/config.ts';
import { Counter } from '../../model/counts.ts';
import type { Finding, PageRow } from '../../model/results.ts';
import { changesIn, severityOf } from '../../report/changes.ts';
import { BlobWriter } from '../../store/blob-writer.ts';
import type { Blobs } from '../../store/blobs.ts';
import { FILES, KEYS } from '../../store/layout.ts';
import { readJson, readJsonLines, writeJson } from '../../store/packing.ts';
import { together } from '../../store/writers.ts';

const LISTS = ['added', 'removed', 'changed', 'newFindings', 'fixedFindings', 'notRechecked'] as const;

type List = (typeof LISTS)[number];
type FindingList = Exclude<List, 'added' | 'removed' | 'changed'>;
type Item<Name extends List> = Required<Diff>[Name][number];
type StoredFinding = Pick<Finding, 'id' | 'url' | 'target'>;

const CHUNK_CHARACTERS = 100_000;

export class DiffWriter {
  readonly #blobs: Blobs;
  readonly #lists: ReadonlyMap<List, BlobWriter>;
  readonly #indexable: { from: number; to: number; fromIncomplete?: true };

  constructor(blobs: Blobs, isEarlierComplete: boolean) {
    this.#blobs = blobs;
    this.#indexable = { from: 0, to: 0, ...(!isEarlierComplete && { fromIncomplete: true }) };
    this.#lists = new Map(LISTS.map((list) => [list, new BlobWriter(blobs, KEYS.previous(list))]));
  }

  countIndexable(old: PageRow | undefined, now: PageRow | undefined): void {
    if (old?.kind === 'page' && old.indexable) this.#indexable.from++;
    if (now?.kind === 'page' && now.indexable) this.#indexable.to++;
  }

  add<Name extends Exclude<List, FindingList>>(list: Name, item: Item<Name>): void {
    this.#lists.get(list)?.addJson(item);
  }

  /** Those with the same id and URL must stand together. */
  addFindings(list: FindingList, findings: readonly Finding[]): void {
    for (const { id, url, target } of findings)
      this.#lists.get(list)?.addJson({ id, url, target } satisfies StoredFinding);
  }

  async flush(): Promise<void> {
    await together(this.#lists.values()).flush();
  }

  async close(): Promise<void> {
    await together(this.#lists.values()).close();
    await writeJson(this.#blobs, KEYS.indexableCounts, this.#indexable);
  }

  async abandon(): Promise<void> {
    await together(this.#lists.values()).abandon();
  }
}

async function* findingsIn(
  blobs: Blobs,
  list: FindingList,
  accept: CrawlConfig['accept'],
): AsyncGenerator<Item<FindingList>> {
  let last: StoredFinding | undefined;
  for await (const finding of readJsonLines<StoredFinding>(blobs, KEYS.previous(list))) {
    const { id, url } = finding;
    if ((last?.id === id && last.url === url) || (list === 'newFindings' && isAccepted(finding, accept))) continue;
    last = finding;
    yield { id, url };
  }
}

function listsIn(blobs: Blobs, accept: CrawlConfig['accept']): { [Name in List]: AsyncIterable<Item<Name>> } {
  return {
    added: readJsonLines(blobs, KEYS.previous('added')),
    removed: readJsonLines(blobs, KEYS.previous('removed')),
    changed: readJsonLines(blobs, KEYS.previous('changed')),
    newFindings: findingsIn(blobs, 'newFindings', accept),
    fixedFindings: findingsIn(blobs, 'fixedFindings', accept),
    notRechecked: findingsIn(blobs, 'notRechecked', accept),
  };
}

/** With `most`, only the start of each list. */
export async function readDiff(blobs: Blobs, accept: CrawlConfig['accept'], most = Infinity): Promise<Diff> {
  const indexable = await readJson<Diff['indexable']>(blobs, KEYS.indexableCounts);
  const ofFormat1 = !indexable && (await readJson<Diff>(blobs, FILES.diff));
  if (ofFormat1) return ofFormat1;

  const lists = listsIn(blobs, accept);
  async function startOf<Value>(list: AsyncIterable<Value>): Promise<Value[]> {
    const start: Value[] = [];
    for await (const item of list) if (start.push(item) >= most) break;
    return start;
  }
  return {
    indexable,
    added: await startOf(lists.added),
    removed: await startOf(lists.removed),
    changed: await startOf(lists.changed),
    newFindings: await startOf(lists.newFindings),
    fixedFindings: await startOf(lists.fixedFindings),
    notRechecked: await startOf(lists.notRechecked),
  };
}

/** Writes diff.json, and returns its counts. Undefined for a crawl that was compared with none. */
export async function writeDiff(blobs: Blobs, accept: CrawlConfig['accept']): Promise<Changes | undefined> {
  const indexable = await readJson<Diff['indexable']>(blobs, KEYS.indexableCounts);
  // Format 1 kept nothing but the file.
  if (!indexable) return readJson<Diff>(blobs, FILES.diff).then((diff) => diff && changesIn(diff));

  const lists = listsIn(blobs, accept);
  const counts = { added: 0, removed: 0, changed: 0 };
  const [fresh, fixed, notRechecked] = [new Counter(), new Counter(), new Counter()];
  let lastChanged: string | undefined;
  async function* chunks(): AsyncGenerator<string> {
    yield `{\n  "indexable": ${JSON.stringify(indexable)}`;
    yield* member('added', lists.added, () => counts.added++);
    yield* member('removed', lists.removed, () => counts.removed++);
    yield* member('changed', lists.changed, ({ url }) => {
      if (url !== lastChanged) counts.changed++;
      lastChanged = url;
    });
    yield* member('newFindings', lists.newFindings, ({ id }) => fresh.add(id));
    yield* member('fixedFindings', lists.fixedFindings, ({ id }) => fixed.add(id));
    yield* member('notRechecked', lists.notRechecked, ({ id }) => notRechecked.add(severityOf(id)));
    yield '\n}\n';
  }
  await blobs.upload(FILES.diff, chunks());
  return {
    indexable,
    ...counts,
    newFindings: fresh.result(),
    fixedFindings: fixed.result(),
    notRechecked: notRechecked.result(),
  };
}

/** A further member of a JSON object, with an item on each line. */
async function* member<Value>(
  name: List,
  items: AsyncIterable<Value>,
  count: (item: Value) => void,
): AsyncGenerator<string> {
  let [text, separator] = [`,\n  "${name}": [`, ''];
  for await (const item of items) {
    count(item);
    text += `${separator}\n    ${JSON.stringify(item)}`;
    separator = ',';
    if (text.length < CHUNK_CHARACTERS) continue;
    yield text;
    text = '';
  }
  yield text + (separator ? '\n  ]' : ']');
}
