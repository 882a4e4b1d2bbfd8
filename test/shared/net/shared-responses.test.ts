import { expect, test } from 'vitest';
import { fileBlobs } from '../../../infra/local/file-blobs.ts';
import { ResponseCache } from '../../../shared/net/response-cache.ts';
import { CACHE_FOLDERS } from '../../../shared/store/layout.ts';
import { scratch } from '../../support/command.ts';

/** Loads one URL through each cache in turn, as workers would. Returns which worker's request each answer came from. */
async function sourcesOf(caches, sharing, headers = []) {
  const blobs = fileBlobs(scratch());
  const sources = [];
  for (const [worker, cache] of caches.entries()) {
    const request = async () => ({ outcome: 'fetched', status: 200, headers, body: Uint8Array.of(worker) });
    sources.push((await cache.load({ key: 'url', blobs, sharing, request })).body[0]);
  }
  return sources;
}

const fetchWorker = () => new ResponseCache();
const renderWorker = () => new ResponseCache(CACHE_FOLDERS.render);

test("render takes fetch's responses and its own, and fetch never takes render's", async () => {
  expect(await sourcesOf([fetchWorker(), renderWorker(), fetchWorker()], 'always')).toEqual([0, 0, 0]);
  expect(await sourcesOf([renderWorker(), renderWorker(), fetchWorker()], 'always')).toEqual([0, 0, 2]);
});

test.each([
  [[], [0, 0, 0]],
  [[['set-cookie', 'csrf=1']], [0, 0, 2]],
])('an API answer that two pages used is shared, unless it sets a cookie: %j', async (headers, sources) => {
  const first = renderWorker();
  expect(await sourcesOf([first, first, renderWorker()], 'when-reused', headers)).toEqual(sources);
});

test("a worker seldom looks for API calls that are each one page's own, but always for scripts", async () => {
  const [cache, stored, reads] = [renderWorker(), fileBlobs(scratch()), []];
  const blobs = { ...stored, get: (key) => reads.push(key) && stored.get(key) };
  const request = async () => ({ outcome: 'fetched', status: 200, headers: [], body: Uint8Array.of(1) });
  for (let page = 0; page < 200; page++) await cache.load({ key: `${page}`, blobs, sharing: 'when-reused', request });
  expect(reads.length).toBeLessThan(60);

  await fetchWorker().load({ key: 'script', blobs, sharing: 'always', request });
  expect(await cache.load({ key: 'script', blobs, sharing: 'always', request: async () => null })).not.toBeNull();
});

test('pages are kept for renders until hundreds have needed none, and again once one does', () => {
  const cache = fetchWorker();
  const after = (pages, awaitsRender) => {
    for (let page = 0; page < pages; page++) cache.notePage(awaitsRender);
    return cache.keepsPages;
  };
  expect([after(100, false), after(900, false), after(1, true), after(900, false)]).toEqual([true, false, true, true]);
});
