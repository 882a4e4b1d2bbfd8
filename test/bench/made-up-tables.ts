// Made-up tables of a large shop, written as a crawl's are. PAGES sets their size.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileBlobs } from '../../infra/local/file-blobs.ts';
import { LINKS, PAGES, URLS } from '../../shared/store/tables/declarations.ts';
import { writeTableIndex } from '../../shared/store/tables/table-files.ts';
import { writeTable } from '../../shared/store/tables/table-writer.ts';
import { hub } from '../support/pages.ts';
import { summaryOf } from '../support/report-data.ts';
import { startSite } from '../support/site.ts';
import { BOTSIGHT, timeProcess } from './measure.ts';

export const PAGE_COUNT = Number(process.env.PAGES ?? 1_000_000);
export const LINKS_PER_PAGE = 50;
const MENU_LINKS = 25;
const OUTSIDE = 'https://social.test/shop';
const FINDINGS = ['broken-link', 'mobile-missing-text', 'missing-description'];
const WORDS = 'green black white oolong jasmine smoked loose organic kettle teapot strainer tin gift'.split(' ');

export const urlOf = (page) => `https://www.shop.test/category-${page % 40}/some-product-name-${page}.html`;
const nameOf = (page) => `${WORDS[page % 13]} ${WORDS[(page >> 4) % 13]} ${page}`;

function* pages() {
  for (let page = 0; page < PAGE_COUNT; page++) {
    yield {
      ...{ id: page, url: urlOf(page), kind: 'page', outcome: 'fetched', status: 200, contentType: 'text/html' },
      ...{ title: `${nameOf(page)} | The Shop`, canonical: urlOf(page), words: (page * 31) % 2000, indexable: true },
      ...{
        coverage: 'Indexable',
        source: 'link',
        segment: `/category-${page % 40}/*`,
        depth: 1 + (page % 6),
        inlinks: 25,
        bytes: 40_000,
      },
      findings: FINDINGS.filter((_, index) => page % (23 - 10 * index) === 0),
      description: `What ${nameOf(page)} is good for, at about the usual length of a description.`,
    };
  }
}

/** Half of a page's links are the menu, and one leaves the site. The rest are scattered, so no part can be skipped. */
function* links() {
  for (let source = 0; source < PAGE_COUNT; source++) {
    yield { source, target: OUTSIDE, text: 'Follow us', nofollow: true, status: null, position: 'footer' };
    for (let link = 1; link < LINKS_PER_PAGE; link++) {
      const inMenu = link < MENU_LINKS;
      const target = inMenu ? link : (source * 7919 + link * 104_729) % PAGE_COUNT;
      const position = inMenu ? 'navigation' : 'content';
      yield { source, target, text: NAMES[target], nofollow: false, status: 200, position };
    }
  }
}

const NAMES = Array.from({ length: PAGE_COUNT }, (_, page) => nameOf(page));

async function storeTables(folder) {
  const blobs = fileBlobs(folder);
  await writeTable(blobs, PAGES, pages());
  await writeTable(blobs, URLS, pages());
  await writeTable(blobs, LINKS, links());
  await writeTableIndex(blobs, { pages: 1, urls: 1, links: 1 });
}

/** A real crawl of a tiny site gives the folder its other files. */
export async function storeCrawl(folder) {
  const site = await startSite(hub(3));
  await timeProcess([...BOTSIGHT, 'crawl', site.url, '--out', folder, '--render', 'never']).finally(site.close);
  await storeTables(folder);
  const file = join(folder, 'summary.json');
  writeFileSync(file, JSON.stringify({ ...JSON.parse(readFileSync(file, 'utf8')), findings: summaryOf([]).findings }));
}
