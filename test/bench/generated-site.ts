// A site of any size that costs little to serve: each page has its own text, a menu of 20 links and 30 links to others.
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { dirname, join } from 'node:path';
import { html, times, words } from '../support/pages.ts';

const VOCABULARY = words('vocabulary', 4096).split(' ');

const pathOf = (page) =>
  page === 0 ? '/' : `/section-${page % 20}/an-article-about-${VOCABULARY[page % 4096]}-${page}`;
const linkTo = (page) => `<a href="${pathOf(page)}">${VOCABULARY[page % 4096]}</a>`;

function textOf(page, wordCount) {
  let state = page + 1;
  return times(wordCount, () => {
    state = (state * 48271) % 2147483647;
    return VOCABULARY[state % 4096];
  }).join(' ');
}

const SHELL = html('@title', '@body').replace(words('@title'), '');
const MENU = `<nav>${times(20, linkTo).join('')}</nav>`;

function bodyOf(page, pages, wordCount) {
  const related = times(30, (index) => linkTo((page * 30 + index + 1) % pages)).join(' ');
  const content = `${MENU}<p>${textOf(page, wordCount)}</p>${related}`;
  return SHELL.replaceAll('@title', `Article ${page}`).replace('@body', content);
}

export async function serveGeneratedSite(pages) {
  const server = createServer(({ url }, response) => {
    const page = url === '/' ? 0 : Number(url.split('-').at(-1));
    if (!(page < pages)) return response.writeHead(404).end();
    response.writeHead(200, { 'content-type': 'text/html; charset=utf-8' }).end(bodyOf(page, pages, 150));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    [Symbol.dispose]: () => server.close().closeAllConnections(),
  };
}

/** The same site as files of 10 KB each. */
export function writeGeneratedSite(folder, pages) {
  for (let page = 0; page < pages; page++) {
    const file = join(folder, page === 0 ? 'index.html' : pathOf(page));
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, bodyOf(page, pages, 970));
  }
}
