import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { afterAll, expect, test } from 'vitest';
import { report } from '../../../infra/app/crawl.ts';
import { htmlOf } from '../../../infra/app/explore/stored-page.ts';
import { exportCrawl } from '../../../infra/app/results/export.ts';
import { downloadCrawl, folderFor } from '../../../infra/stack/download.ts';
import { connectToStack } from '../../../shared/aws/stack.ts';
import { KEYS } from '../../../shared/store/layout.ts';
import { STACK_NAME, startAws } from '../../support/aws.ts';
import { crawlSite, scratch } from '../../support/command.ts';
import { html } from '../../support/pages.ts';
import { serve } from '../../support/site.ts';

const aws = await startAws();
afterAll(aws.close);
const stack = { ...(await connectToStack(STACK_NAME)), name: STACK_NAME };

/** A local crawl's folder is what a stack would hold. */
async function storeCrawl() {
  const site = await serve({ '/': html('Home', '<p>Stored words</p>') });
  const { out, summary } = await crawlSite(site, ['--render', 'never']);
  for (const entry of readdirSync(out, { recursive: true, withFileTypes: true }).filter((each) => each.isFile())) {
    const path = join(entry.parentPath, entry.name);
    await stack.blobs(summary.id).put(path.slice(out.length + 1), readFileSync(path));
  }
  return { url: `${site.url}/`, original: out, progress: { id: summary.id, judged: true } };
}

test('a download resumes, and WARC files come only when something needs them, or it says why they cannot', async () => {
  const { url, original, progress } = await storeCrawl();
  const requests = [];
  let isCut = true;
  async function* cutOff(chunks) {
    for await (const chunk of chunks) yield chunk.subarray(0, 10);
    // So that the bytes reach the disk.
    await stack.blobs(progress.id).get(KEYS.plan);
    throw new Error('Offline');
  }
  const watched = (file) => ({
    ...file,
    async downloadFrom(offset) {
      requests.push(`${file.key} ${offset}`);
      const chunks = await file.downloadFrom(offset);
      return isCut && file.key === KEYS.manifest ? cutOff(chunks) : chunks;
    },
  });
  const flaky = { ...stack, filesOf: (id) => Readable.from(stack.filesOf(id)).map(watched) };

  const out = scratch();
  const download = async (folder) => downloadCrawl(flaky, progress, await folderFor(flaky, progress.id, folder));
  await expect(download(out)).rejects.toThrow('Offline');
  expect(['report.html', 'summary.json'].map((name) => existsSync(join(out, name)))).toEqual([true, false]);
  isCut = false;
  const earlier = requests.splice(0);
  await download(out);
  expect(requests).toContain(`${KEYS.manifest} 10`);
  expect(requests.filter((request) => earlier.includes(request))).toEqual([]);
  expect(readFileSync(join(out, KEYS.manifest))).toEqual(readFileSync(join(original, KEYS.manifest)));

  expect((await htmlOf(out, url, new AbortController().signal)).raw).toContain('Stored words');
  expect(existsSync(join(out, 'warc'))).toBe(false);
  const documents = join(out, 'documents.jsonl');
  await exportCrawl(out, 'documents', documents);
  expect(readFileSync(documents, 'utf8')).toContain('Stored words');

  const [asked, expired] = [(await download(scratch())).out, (await download(scratch())).out];
  await report(asked, { warc: true });
  expect(readdirSync(join(asked, 'warc'))).toEqual(readdirSync(join(original, 'warc')));
  await stack.blobs(progress.id).delete(KEYS.plan);
  await expect(report(expired, { extract: { name: { css: 'title' } } })).rejects.toThrow(
    /left on the stack.*retentionDays/,
  );
});
