// A stored crawl of a made-up shop, with 50 links on each page. Each version of botsight writes it in its own format.
import { hash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { html, times } from '../support/pages.ts';

export const LINKS = 50;
const BATCH = 250;
const HOST = 'www.shop.test';

const THIS_VERSION = { root: join(import.meta.dirname, '../..'), model: 'shared/model', store: 'shared/store' };

export const urlOf = (page) => `https://${HOST}/category-${page % 40}/some-product-name-${page}.html`;

/** Half of a page's links are the site's menu. One page in a thousand is gone. */
function recordOf(page, pages, template) {
  const [inMenu, inContent] = template.links;
  const sketch = hash('sha384', `${page}`);
  const raw = {
    ...template,
    title: `Product ${page} | The Shop`,
    description: page % 2 ? `What product ${page} is good for, at about the usual length of a description.` : null,
    links: times(LINKS, (link) => {
      const [kind, target] = link < LINKS / 2 ? [inMenu, link] : [inContent, (page * 25 + link) % pages];
      return { ...kind, url: urlOf(target), text: `Product ${target}` };
    }),
    canonicals: [{ url: urlOf(page), inHead: true }],
    text: {
      ...template.text,
      hash: hash('md5', `${page}`).slice(0, 16),
      sketch,
      paragraphSketch: template.text.paragraphSketch && sketch,
    },
  };
  return {
    ...{ url: urlOf(page), role: 'page', agent: 'smartphone', outcome: 'fetched', mimeType: 'text/html', headers: [] },
    ...{ bytes: 10_000, capBytes: 2_000_000, truncated: false, location: null, fetchedAt: 0, ms: 1, body: null },
    ...(page % 1000 === 999 ? { status: 404 } : { status: 200, raw }),
  };
}

/** Does nothing if `folder` already holds a crawl. The crawl has no results until it is judged. */
export async function storeMadeUpCrawl(folder, pages, { root, model, store } = THIS_VERSION) {
  const load = (file) => import(pathToFileURL(join(root, file)).href);
  const [{ fileBlobs }, { extractPage }, { crawlConfigSchema }, { FORMAT_VERSION, KEYS }, { writeLeg }, { writeJson }] =
    await Promise.all(
      [
        'infra/local/file-blobs.ts',
        'shared/formats/html/extract.ts',
        `${model}/config.ts`,
        ...['layout.ts', 'leg-store.ts', 'packing.ts'].map((file) => `${store}/${file}`),
      ].map(load),
    );
  if (existsSync(join(folder, KEYS.manifest))) return;

  const blobs = fileBlobs(folder);
  const source = html('Product', '<nav><a href="/menu">Menu</a></nav><a href="/other">Other</a>');
  const template = extractPage(source, `https://${HOST}/`);
  const lastBatch = Math.ceil(pages / BATCH);
  for (let batch = 0; batch < lastBatch; batch++) {
    const first = batch * BATCH;
    const records = times(Math.min(BATCH, pages - first), (index) => recordOf(first + index, pages, template));
    await writeLeg(blobs, batch + 1, 0, { records, renders: [], requests: [], pending: [] });
  }
  const config = crawlConfigSchema.parse({ seeds: [urlOf(0)] });
  await writeJson(blobs, KEYS.plan, { formatVersion: FORMAT_VERSION, id: 'bench', mode: 'site', config });
  await writeJson(blobs, KEYS.manifest, {
    ...{ startedAt: 0, endedAt: 1000, lastBatch, abandoned: [], scope: [HOST], origins: [], traps: [] },
    ...{ overflowed: false, failure: null, usage: {} },
  });
}
