// The largest inputs that docs/limits.md allows, through the built handlers. `CASES=pdfs,list` runs only those.
import { randomBytes } from 'node:crypto';
import { gzipSync } from 'node:zlib';
import { measureCrawl } from '../support/peak-memory.ts';
import { startSite } from '../support/site.ts';
import { demand } from './measure.ts';

const MAX_SHARE_OF_MEMORY = 0.8;
const PAGE_BYTES = 2_000_000;

const times = <Item>(length, make: (index: number) => Item) => Array.from({ length }, (_, index) => make(index));
const text = (body) => ({ headers: { 'content-type': 'text/plain' }, body });
const listOf = (site, length, path) => times(length, (index) => ({ url: site.url + path(index) }));

/** With the dash, V8 takes two bytes for each character of the page. */
const PROSE = times(
  PAGE_BYTES / 400,
  () => `<p>— ${times(42, () => randomBytes(4).toString('hex')).join(' ')}</p>`,
).join('');

function sitemap(origin, name, padding) {
  const alternates = (url) =>
    times(
      padding,
      (index) => `<x:link rel="alternate" hreflang="de-${'ATCHDELULI'.substr(index * 2, 2)}" href="${url}"/>`,
    ).join('');
  const urls = times(50_000, (index) => `${origin}${name}/${index}/${'a'.repeat(padding ? 54 : 670)}`);
  const entries = urls.map((url) => `<url><loc>${url}</loc>${alternates(url)}</url>`).join('\n');
  return `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9" xmlns:x="http://www.w3.org/1999/xhtml">${entries}</urlset>`;
}

/** Ten sitemaps of 37 MB or more. Every other one is gzipped, and every third is mostly hreflang links. */
const SITEMAP_ROUTES = {
  '/': 'Home',
  '/robots.txt': ({ headers }) => text(times(10, (index) => `Sitemap: http://${headers.host}/${index}.xml\n`).join('')),
  '*': ({ url, headers }) => {
    const index = Number.parseInt(url.slice(1), 10);
    const xml = sitemap(`http://${headers.host}`, url, index % 3 === 0 ? 5 : 0);
    return text(index % 2 ? gzipSync(xml, { level: 1 }) : xml);
  },
};

const HUGE_ROBOTS = text(`User-agent: *\n${times(30_000, (index) => `Disallow:/*${index.toString(36)}*z\n`).join('')}`);
const LINKS = (prefix, count) => times(count, (index) => `<a href=${prefix}${index.toString(36)}>`).join('');

const NOISE = randomBytes(PAGE_BYTES);

const LARGE_PAGES = { '*': ({ url }) => `<title>The page at ${url}</title>${PROSE}` };

/** One invocation of fetch takes up to ten batches. */
async function largePagesOnManyHosts(open, config) {
  const sites = await Promise.all(times(10, () => open(LARGE_PAGES)));
  const list = sites.flatMap((site) => listOf(site, 24, (index) => `/${index}`));
  return { config, list, did: ({ fetched }) => fetched === 240 };
}

/** Each gives a crawl, and in `did` proof that the work was done. `open` starts a site. */
const CASES = {
  async list(open) {
    const site = await open({ '*': 'Page' });
    const row = (index) => ({
      url: `${site.url}/${index}/${'a'.repeat(100)}`,
      expected: `${site.url}/${index}/${'b'.repeat(100)}`,
    });
    return {
      list: times(1_000_000, row),
      until: ({ counts }) => counts.fetched > 0,
      did: ({ known }) => known === 1_000_000,
    };
  },
  async 'blocked-list'(open) {
    const site = await open({ '/robots.txt': text('User-agent: *\nDisallow: /') });
    return {
      list: listOf(site, 1_000_000, (index) => `/${index}/${'a'.repeat(100)}`),
      did: ({ known }) => known === 1_000_000,
    };
  },
  async sitemaps(open) {
    const site = await open(SITEMAP_ROUTES);
    return { config: { seeds: [site.url], maxPages: 1, timeout: 120 }, did: ({ known }) => known > 500_000 };
  },
  async 'large-pages'(open) {
    const site = await open(LARGE_PAGES);
    const list = listOf(site, 250, (index) => `/${index}`);
    return { config: { concurrency: 64, parity: true }, list, did: ({ fetched }) => fetched === 250 };
  },
  'many-hosts': (open) => largePagesOnManyHosts(open, {}),
  'many-hosts-with-parity': (open) => largePagesOnManyHosts(open, { parity: true }),
  /** Each is just too small to need room in the budget for bodies. */
  async 'many-hosts-with-files'(open) {
    const file = ({ url }) => ({
      headers: { 'content-type': 'application/pdf' },
      body: Buffer.concat([Buffer.from(url), NOISE]),
    });
    const sites = await Promise.all(times(10, () => open({ '/robots.txt': text(''), '*': file })));
    const list = sites.flatMap((site) => listOf(site, 60, (index) => `/${site.url.slice(-5)}/${index}`));
    return { list, did: ({ fetched }) => fetched === 600 };
  },
  /** Each page has as many links as fit, until the crawl knows five million URLs. */
  async links(open) {
    const site = await open({
      '/': LINKS('/hub/', 250),
      '*': ({ url }) => (url.includes('hub') ? LINKS(`${url.slice(5)}/`, 130_000) : 'Page'),
    });
    return {
      config: { seeds: [site.url] },
      until: ({ overflowed }) => overflowed,
      did: ({ known }) => known === 5_000_000,
    };
  },
  /** The pages before them give no warning of their size. */
  async 'small-then-large'(open) {
    const isLarge = (url) => Number(url.slice(1)) >= 300;
    const site = await open({ '*': ({ url }) => (isLarge(url) ? LINKS('/to/', 130_000) : `<title>${url}</title>`) });
    return { list: listOf(site, 340, (index) => `/${index}`), did: ({ fetched }) => fetched === 340 };
  },
  async pdfs(open) {
    const pdf = randomBytes(64 * 1024 * 1024);
    const site = await open({
      '/robots.txt': text(''),
      '*': () => ({ headers: { 'content-type': 'application/pdf' }, body: pdf }),
    });
    return { list: listOf(site, 16, (index) => `/download?id=${index}`), did: ({ fetched }) => fetched === 16 };
  },
  async 'unchanged-pdfs'(open) {
    const pdf = { headers: { 'content-type': 'application/pdf', etag: '"1"' }, body: randomBytes(60_000_000) };
    const site = await open({
      '/': times(16, (index) => `<a href=/${index}.pdf>PDF</a>`).join(''),
      '*': ({ url, headers }) =>
        url.endsWith('.pdf') ? (headers['if-none-match'] ? { status: 304 } : pdf) : { status: 404 },
    });
    const unchanged = () => site.requests.filter(({ headers }) => headers['if-none-match']).length;
    return { config: { seeds: [site.url] }, recrawl: true, did: ({ fetched }) => fetched === 17 && unchanged() === 16 };
  },
  async robots(open) {
    const sites = await Promise.all(times(120, () => open({ '/robots.txt': HUGE_ROBOTS, '*': 'Page' })));
    return { list: sites.map(({ url }) => ({ url: `${url}/` })), did: ({ fetched }) => fetched === 120 };
  },
  /** Each DOM has 10 million characters of text. */
  async renders(open) {
    const script = `for (let n = 0; n < 5000; n++) document.body.appendChild(document.createElement('p')).append(n + location.pathname + ' — word'.repeat(280))`;
    const site = await open({ '*': `<body hidden><script>${script}</script>` });
    return {
      config: { render: 'always', timeout: 120 },
      list: listOf(site, 20, (index) => `/${index}`),
      did: ({ rendered }) => rendered === 20,
    };
  },
};

async function measure(name) {
  const sites = [];
  async function open(routes) {
    const site = await startSite(routes);
    sites.push(site);
    return site;
  }
  try {
    const { did, ...crawl } = await CASES[name](open);
    const { stages, state } = await measureCrawl(crawl);
    demand(did(state.counts), `${name} does all of its work: ${JSON.stringify(state.counts)}`);
    return Object.entries(stages).flatMap(([stage, usage]) => (usage.peakMb > 0 ? { name, stage, ...usage } : []));
  } finally {
    for (const site of sites) site.close();
  }
}

export async function run({ json }) {
  const rows = [];
  for (const name of process.env.CASES?.split(',') ?? Object.keys(CASES)) {
    console.error(name);
    rows.push(...(await measure(name)));
  }
  if (json) console.log(JSON.stringify(rows));
  else console.table(rows);
  for (const { name, stage, peakMb, memoryMb } of rows)
    demand(peakMb <= MAX_SHARE_OF_MEMORY * memoryMb, `${stage} needs at most 80% of its memory for ${name}`);
}
