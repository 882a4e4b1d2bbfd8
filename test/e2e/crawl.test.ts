import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { decodeLeg } from '../../shared/store/leg-encoding.ts';
import { botsight, crawlSite, scratch, scratchFile } from '../support/command.ts';
import { anchors, file, html, hub, redirectTo, sitemapOf, times } from '../support/pages.ts';
import { serve } from '../support/site.ts';

const anyPage = ({ url }) => html(url);

test('a crawl requests exactly what links, sitemaps and robots.txt lead to, each once', async () => {
  const site = await serve({
    '/robots.txt': (_, __, { url }) => file('text/plain', `User-agent: *\nDisallow: /cart\nSitemap: ${url}/map.xml`),
    '/map.xml': (_, __, { url }) => sitemapOf(`${url}/listed`, 'https://elsewhere.test/'),
    '/': html(
      'Home',
      `${anchors('/about/', '/about/#team', '/cart', '/q?a=1&amp;b=x%20y&flag', '/robots.txt', '/map.xml')}<a rel="ugc" href="/spam">x</a><a rel="nofollow" href="/later">x</a>`,
    ),
    '/about/': html(
      'About',
      `${anchors('later')}<img alt="" src="/team.png">`,
      '<base href="/"><link rel="stylesheet" href="/site.css">',
    ),
    '/team.png': file('image/png', 'png'),
    '/site.css': file('text/css', ''),
    '*': anyPage,
  });
  const out = scratch();
  const { stdout } = await botsight(['crawl', site.url, '--out', out]);
  expect(site.paths()).toEqual([
    '/',
    '/about/',
    '/later',
    '/listed',
    '/map.xml',
    '/q?a=1&b=x%20y&flag',
    '/robots.txt',
    '/site.css',
    '/team.png',
  ]);
  expect(stdout).toContain(out);

  const crawl = await crawlSite(site);
  expect(crawl.pathsOf(({ outcome }) => outcome !== 'fetched')).toEqual(['/cart', '/spam']);
  expect(['/', '/later', '/listed'].map((path) => crawl.row(path).depth)).toEqual([0, 2, null]);
});

test('renders share resources with each other and with the crawl', async () => {
  const scripted = (title) => html(title, '<script src="/app.js"></script><iframe src="/frame"></iframe>');
  const site = await serve({
    '/': scripted('Home'),
    '/next': scripted('Next'),
    '/frame': html('Frame'),
    '/app.js': file(
      'text/javascript',
      `fetch('/api').then((r) => r.text()).then((t) => document.body.insertAdjacentHTML('beforeend', t))`,
    ),
    '/api': file('text/plain', anchors('/next')),
  });
  const crawl = await crawlSite(site);
  expect(site.paths()).toEqual(['/', '/api', '/app.js', '/frame', '/next', '/robots.txt', '/sitemap.xml']);
  expect(crawl.fetched).toEqual(['/', '/api', '/app.js', '/frame', '/next']);
});

test('a script that asks its own URL for JSON gets JSON, and the page keeps its row', async () => {
  const page = html(
    'Raw',
    `<script>fetch('/', { headers: { accept: 'application/json' } }).then((r) => r.json()).then((j) => (document.title = j))</script>`,
  );
  const site = await serve({
    '/': ({ headers }) => (headers.accept === 'application/json' ? file('application/json', '"From JSON"') : page),
  });
  expect((await crawlSite(site)).rows).toMatchObject([{ title: 'From JSON', contentType: 'text/html' }]);
});

test('a redirect that leaves the site is recorded and not followed', async () => {
  const other = await serve({ '*': anyPage });
  const site = await serve({
    '/': html('Home', anchors('/out', `${other.url}/linked`)),
    '/out': redirectTo(`${other.url}/target`),
  });
  expect((await crawlSite(site)).row('/out').redirectTo).toBe(`${other.url}/target`);
  expect(other.connections()).toBe(0);
});

test('ten redirects are followed, and an eleventh is not', async () => {
  const site = await serve({
    '/': html('Home', anchors('/ten/10', '/eleven/11')),
    '*'({ url }) {
      const [, name, left] = url.split('/');
      return left > 0 ? redirectTo(`/${name}/${left - 1}`) : html(url);
    },
  });
  const crawl = await crawlSite(site);
  expect([crawl.row('/ten/0').status, crawl.row('/eleven/0').outcome, crawl.row('/eleven/11').coverage]).toEqual([
    200,
    'skipped',
    'Redirect error',
  ]);
});

test('refreshes and scripts redirect, but a refresh inside noscript does not', async () => {
  const refresh = (target) => `<meta http-equiv="refresh" content="0; URL='${target}'">`;
  const site = await serve({
    '/': html('Home', anchors('/meta', '/header', '/script', '/noscript')),
    '/meta': html('Meta', '', refresh('/a')),
    '/header': file('text/html', html('Header'), { refresh: '0;url=/b' }),
    '/script': html('Script', `<script>location.replace('/' + 'c')</script>`),
    '/noscript': html('Noscript', '<script>0</script>', `<noscript>${refresh('/d')}</noscript>`),
    '*': anyPage,
  });
  const crawl = await crawlSite(site);
  expect(['/meta', '/header', '/script', '/noscript'].map((path) => crawl.row(path).redirectTo)).toEqual([
    `${site.url}/a`,
    `${site.url}/b`,
    `${site.url}/c`,
    null,
  ]);
  expect(['/a', '/b', '/c', '/d'].map((path) => site.requestsFor(path).length)).toEqual([1, 1, 1, 0]);
});

test('robots.txt is followed through five redirects', async () => {
  const hops = Object.fromEntries(
    times(5, (index) => [index ? `/hop/${index}` : '/robots.txt', redirectTo(`/hop/${index + 1}`)]),
  );
  const site = await serve({ ...hub(2), ...hops, '/hop/5': file('text/plain', 'User-agent: *\nDisallow: /page/1') });
  expect((await crawlSite(site)).row('/page/1').outcome).toBe('blocked');
});

test.each([429, 503])(
  'a robots.txt that answers %i defers the crawl, which resumes once it is back',
  async (status) => {
    const site = await serve({ ...hub(1), '/robots.txt': { status, body: html('Back soon') } });
    const crawl = await crawlSite(site, [], { code: 3 });
    expect(crawl.stderr).toMatch(/robots\.txt is unavailable/);
    expect([site.paths(), crawl.row('/').outcome]).toEqual([times(3, () => '/robots.txt'), 'failed']);

    site.routes['/robots.txt'] = { status: 403, body: 'User-agent: *\nDisallow: /' };
    expect(JSON.parse((await botsight(['resume', crawl.out, '--json'])).stdout)).toMatchObject({
      complete: true,
      urls: { fetched: 2 },
    });
  },
);

test('a site whose every page answers 5xx could not be crawled, but one whose sitemap leads past the seed could', async () => {
  const down = await serve({ '/': { status: 502 } });
  const partlyUp = await serve({
    '/': { status: 502 },
    '/sitemap.xml': (_, __, { url }) => sitemapOf(`${url}/listed`),
    '/listed': html('Listed'),
  });
  const [failed, done] = await Promise.all([crawlSite(down, [], { code: 3 }), crawlSite(partlyUp)]);
  expect([failed.stderr, failed.summary.complete]).toEqual([
    expect.stringContaining(`${down.url}/ answers 502`),
    false,
  ]);
  expect([done.row('/').status, done.row('/listed').status, done.summary.complete]).toEqual([502, 200, true]);
});

test('sitemaps that list themselves, or redirect to each other or to a page, are each read once', async () => {
  const index = (url, names) =>
    `<sitemapindex>${names.map((name) => `<sitemap><loc>${url}/${name}</loc></sitemap>`).join('')}</sitemapindex>`;
  const site = await serve({
    '/': html('Home'),
    '/sitemap.xml': (_, __, { url }) => index(url, ['sitemap.xml', 'back.xml', 'home.xml', 'pages.xml.gz']),
    '/back.xml': redirectTo('/sitemap.xml'),
    '/home.xml': redirectTo('/'),
    '/pages.xml.gz': (_, __, { url }) => file('application/gzip', gzipSync(sitemapOf(`${url}/listed`).body)),
    '/listed': html('Listed'),
  });
  const crawl = await crawlSite(site);
  expect(site.paths()).toEqual([
    '/',
    '/back.xml',
    '/home.xml',
    '/listed',
    '/pages.xml.gz',
    '/robots.txt',
    '/sitemap.xml',
  ]);
  expect(crawl.fetched).toEqual(['/', '/listed']);
});

test('patterns and the depth budget decide which pages are requested, and the rest say why not', async () => {
  const site = await serve({
    '/': html('Home', `${anchors('/blog/1', '/blog/1?print=1', '/shop/')}<img alt="" src="/logo.png">`),
    '/blog/1': html('One', anchors('/blog/2')),
    '/blog/2': html('Two', anchors('/blog/3')),
    '*': anyPage,
  });
  const config = scratchFile('crawl.yaml', 'include: /blog/\nexclude: ["*print="]\nmaxDepth: 9\n');
  const crawl = await crawlSite(site, ['--config', config, '--max-depth', '2']);
  expect(crawl.fetched).toEqual(['/', '/blog/1', '/blog/2', '/logo.png']);
  expect(['/shop/', '/blog/1?print=1', '/blog/3'].map((path) => crawl.row(path).reason)).toEqual(
    [/--include/, /--exclude/, /--max-depth/].map((flag) => expect.stringMatching(flag)),
  );
});

test('a very long URL is fetched or named, and harms no other', async () => {
  const [long, tooLong] = [3000, 9000].map((length) => `/${'q'.repeat(length)}`);
  const site = await serve({ '/': html('Home', anchors(long, tooLong, '/fine')), '*': anyPage });
  const crawl = await crawlSite(site);
  expect(crawl.fetched).toEqual(['/', '/fine', long]);
  expect(crawl.rows.filter(({ outcome }) => outcome === 'skipped')).toMatchObject([
    { reason: expect.stringContaining('longer than') },
  ]);
});

test('a page with 100,000 links has each of them accounted for', async () => {
  const site = await serve({
    '/': html('Home', times(100_000, (index) => `<a href=/${index}></a>`).join('')),
    '*': anyPage,
  });
  const crawl = await crawlSite(site, ['--max-pages', '5']);
  expect([crawl.rows.length, crawl.fetched.length]).toEqual([100_001, 5]);
});

test('pages with very many links come back in small batches, and none is requested twice', async () => {
  const links = times(25_000, (index) => `<a href=/x/${index}></a>`).join('');
  const site = await serve({
    '/': hub(17)['/'],
    '*': ({ url }) => html(url, links),
    '/robots.txt': { status: 404 },
    '/sitemap.xml': { status: 404 },
  });
  const { out, fetched } = await crawlSite(site, ['--max-pages', '18', '--concurrency', '1']);
  const folder = join(out, 'data/fetch');
  const results = readdirSync(folder).filter((name) => name.endsWith('.zst'));
  const sizes = results.map((name) => [...decodeLeg(readFileSync(join(folder, name))).records].length);
  expect([fetched.length, site.requests.length]).toEqual([18, 20]);
  // Ten such pages fill a leg, and up to six visits that are under way by then still end.
  expect(Math.max(...sizes)).toBeOneOf([9, 10, 11, 12, 13, 14, 15, 16]);
});

test('outside links are requested once each with --check-external, under their own robots.txt', async () => {
  const other = await serve(
    { '/robots.txt': file('text/plain', 'User-agent: *\nDisallow: /closed'), '/moved': redirectTo('/gone') },
    { host: '127.0.0.2' },
  );
  const links = anchors(`${other.url}/moved`, `${other.url}/closed`);
  const site = await serve({ '/': html('Home', links + anchors('/two')), '/two': html('Two', links) });
  const crawl = await crawlSite(site, ['--check-external', '--allow-host', '127.0.0.2']);
  expect(other.paths()).toEqual(['/gone', '/moved', '/robots.txt']);
  expect(crawl.read('findings.csv')).toContain(`${other.url}/moved`);
});

test('--no-third-party keeps a render from any other host', async () => {
  const other = await serve({ '*': file('text/javascript', '') });
  const site = await serve({ '/': html('Home', `<script src="${other.url}/a.js"></script>`) });
  expect((await crawlSite(site, ['--no-third-party'])).row('/').rendered).toBe(true);
  expect(other.connections()).toBe(0);
});

test.each([
  [['crawl'], /Give a URL/],
  [['crawl', 'example.test'], /^botsight: "example.test" is not an http/],
  [['crawl', 'http://me:hunter2@127.0.0.1:9/'], /use auth/],
  [['crawl', 'http://127.0.0.1:9/', '--agent', 'site-verifier'], /agent/],
  [['crawl', 'http://127.0.0.1:9/', '--max-time', '30'], /: --max-time: .*30m/],
  [['crawl', 'http://127.0.0.1:9/', '--header', 'hunter2'], /: --header: .*Name: value/],
  [['crawl', 'http://127.0.0.1:9/', '--previous', 'nowhere'], /nowhere holds no/],
  [['crawl', 'http://127.0.0.1:9/', '--config', 'none.yaml'], /none\.yaml/],
  [['crawl', 'http://127.0.0.1:9/', '--name', 'shop'], /--name .* --config/],
  [['resume', 'crawl', '--out', 'elsewhere'], /--out goes with --stack/],
  [['crawl', 'http://127.0.0.1:9/', '--nonsense'], /nonsense/],
])('%j exits with 2 and names the cause', async (args, cause) => {
  const { code, stderr } = await botsight([...args, '--out', scratch()]);
  expect([code, stderr]).toEqual([2, expect.stringMatching(cause)]);
  expect(stderr).not.toMatch(/hunter2|\n\s+at /);
});

test("a folder that holds someone else's report is left alone", async () => {
  const report = scratchFile('report.html', 'mine');
  const folder = join(report, '..');
  expect((await botsight(['crawl', 'http://127.0.0.1:9/', '--out', folder])).code).toBe(2);
  expect([readdirSync(folder), readFileSync(report, 'utf8')]).toEqual([['report.html'], 'mine']);
});

test('a page that an image names is still crawled, and a linked picture goes to the image crawler', async () => {
  const site = await serve({
    '/': html(
      'Home',
      `<img alt="" src="/lost.png"><a href="/big.jpg"><img alt="" src="/big.jpg"></a>${anchors('/next', '/File:map.png')}`,
    ),
    '/lost.png': redirectTo('/shop'),
    '/big.jpg': file('image/jpeg', Buffer.alloc(3_000_000)),
    '/next': html('Next', anchors('/last')),
    '/last': html('Last', anchors('/shop')),
    '/shop': html('Shop', anchors('/item')),
    '*': anyPage,
  });
  const crawl = await crawlSite(site, ['--as-google']);
  expect(['/shop', '/item', '/File:map.png'].map((path) => crawl.row(path).title)).toEqual([
    'Shop',
    '/item',
    '/File:map.png',
  ]);
  expect(site.requestsFor('/big.jpg').map(({ headers }) => headers['user-agent'])).toEqual(['Googlebot-Image/1.0']);
  expect(crawl.row('/big.jpg').truncated).toBe(false);
});

test('a sitemap that is also linked is read, and a page that is named as a sitemap is crawled', async () => {
  const site = await serve({
    '/robots.txt': (_, __, { url }) => file('text/plain', `Sitemap: ${url}/sitemap.xml\nSitemap: ${url}/overview/`),
    '/': html('Home', anchors('/sitemap_index.xml', '/next')),
    '/sitemap.xml': redirectTo('/sitemap_index.xml'),
    '/sitemap_index.xml': (_, __, { url }) => sitemapOf(`${url}/listed`),
    '/next': html('Next', anchors('/overview/')),
    '/overview/': html('Overview', anchors('/deep')),
    '*': anyPage,
  });
  expect((await crawlSite(site)).fetched).toEqual(expect.arrayContaining(['/listed', '/overview/', '/deep']));
});

test('a seed that redirects to another site says where', async () => {
  const site = await serve({ '/': redirectTo('https://moved.test/') });
  expect((await crawlSite(site, ['--no-third-party'])).stdout).toContain('crawl https://moved.test/');
});

test("a page's own cookie reaches its API call, and no other page", async () => {
  const ask = (api) =>
    html(
      'Raw',
      `<script>fetch('${api}').then((r) => r.text()).then((t) => (document.title = t))</script>${anchors('/next')}`,
    );
  const site = await serve({
    '/': file('text/html', ask('/api/1'), { 'set-cookie': 'visit=1; HttpOnly' }),
    '/next': ask('/api/2'),
    '*': ({ headers }) => file('text/plain', headers.cookie ?? 'none'),
  });
  const crawl = await crawlSite(site);
  expect([crawl.row('/').title, crawl.row('/next').title]).toEqual(['visit=1', 'none']);
});
