// What a million pages cost on a stack, at the default rate and on a fast host. `cost.worker.ts` has the model.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { demand } from './measure.ts';

/** Loopback has no rate limit unless it is given one. This is every other host's default. */
const DEFAULT_RATE = ['--rate', '5'];

const CRAWLS = {
  defaultHtml: { limit: 3, site: 'html', flags: DEFAULT_RATE },
  defaultRendered: { limit: 12, site: 'app', flags: DEFAULT_RATE },
  html: { limit: 0.6, site: 'html', flags: ['--rate', '50'] },
  // Several busy Chromiums on this machine would wait for each other's cores, and on Lambda they do not.
  rendered: { limit: 5.2, site: 'app', flags: [], workers: { render: 1 } },
};

/** The emulators are found through environment variables, and a thread has its own. */
async function price(name) {
  const worker = new Worker(new URL('./cost.worker.ts', import.meta.url), { workerData: { name, ...CRAWLS[name] } });
  const [{ details, ...figures }] = await once(worker, 'message');
  console.error(`\n${details}`);
  return { name, ...figures };
}

async function inTurn(...names) {
  const priced = [];
  for (const name of names) priced.push(await price(name));
  return priced;
}

export async function run({ json }) {
  // The first takes ten minutes, nearly all of it waiting, so the others run meanwhile.
  const priced = (await Promise.all([inTurn('defaultHtml'), inTurn('defaultRendered', 'html', 'rendered')])).flat();
  const figures = priced.flatMap(({ name, usd, download }) => [
    [`${name}UsdPerMillion`, usd],
    ...(name.startsWith('default') ? [[`${name}DownloadUsdPerMillion`, download]] : []),
  ]);
  console.log(
    json ? JSON.stringify(Object.fromEntries(figures)) : figures.map(([name, usd]) => `${name}: $${usd}`).join('\n'),
  );
  for (const { name, usd } of priced)
    demand(usd <= CRAWLS[name].limit, `${name}UsdPerMillion of at most $${CRAWLS[name].limit}`);
}
