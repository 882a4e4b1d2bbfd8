import { expect, test } from 'vitest';
import { Seen } from '../../../functions/discover/seen.ts';
import { Templates } from '../../../functions/discover/templates.ts';
import { chooseSample, MAX_TEMPLATES } from '../../../shared/model/sample.ts';
import { memoryBlobs } from '../../support/memory-ports.ts';
import { times } from '../../support/pages.ts';

const page = (template, url, more = {}) => ({ entry: { url }, record: { outcome: 'fetched', template, ...more } });
const left = (template, url) => page(template, url, { notSampled: true });

function heldOf(template, count, templates) {
  const records = times(count, () => page(template, '').record);
  const tasks = times(count, (record) => ({ record, counterpart: false }));
  return chooseSample(tasks, records, templates).held.length;
}

function start() {
  const state = { templates: undefined };
  return { state, templates: new Templates(state, { blobs: memoryBlobs(), seen: new Seen() }) };
}

test('one-page templates make way for others, and a forgotten one that changed still counts', async () => {
  const { state, templates } = start();
  const rare = times(2 * MAX_TEMPLATES, (n) => page(`rare-${n}`, `/rare/${n}`));
  await templates.learn(1, [...rare, page('post', '/1'), left('post', '/2')], [{ changingTemplates: ['rare-0'] }]);
  expect(Object.keys(state.templates)).toHaveLength(MAX_TEMPLATES - 1);
  expect(state.templates).not.toHaveProperty('rare-0');
  expect(heldOf('new', 10, state.templates)).toBe(7);

  const late = await templates.learn(3, [left('rare-0', '/3'), page('post', '/4')], [{ changingTemplates: ['post'] }]);
  expect(late).toEqual(['/3', '/2'].map((url) => ({ url, supersedes: true })));
});

test('when no more templates can be followed, a new one is rendered whole', async () => {
  const { state, templates } = start();
  const pages = times(MAX_TEMPLATES, (n) => left(`t${n}`, `/${n}`));
  await templates.learn(1, pages, []);
  expect(heldOf('new', 10, state.templates)).toBe(0);
});
