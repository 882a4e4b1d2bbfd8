import { expect, test } from 'vitest';
import { bandsOf, similarity, sketchText } from '../../../../shared/formats/html/sketch.ts';
import { times, words } from '../../../support/pages.ts';

const sketchOf = (text) =>
  sketchText(
    Uint16Array.from(text.split(''), (unit) => unit.charCodeAt(0)),
    [{ start: 0, end: text.length }],
  );
const alike = (a, b) => similarity(sketchOf(a).sketch, sketchOf(b).sketch);
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

test.each([
  ['', 0],
  ['It’s 10 o’clock — naïve, isn’t it?', 6],
  ['Привет, мир', 2],
  ['日本語のtext。中文', 7],
])('%j has %i words and a sketch of full length', (text, count) => {
  expect(sketchOf(text)).toMatchObject({ words: count, sketch: expect.stringMatching(/^\w{96}$/) });
});

test('words with digits change nothing', () => {
  expect(alike('Order A17 shipped on 2027-01-02 by air', 'Order B9 shipped on 1999 by air')).toBe(1);
});

test.each([10, 40, 200])('texts of %i words that share half estimate a third', (count) => {
  const half = (topic) => words(topic, count / 2);
  const estimates = times(100, (run) => alike(`${half(run)} ${half(`a${run}`)}`, `${half(run)} ${half(`b${run}`)}`));
  expect(mean(estimates)).toBeCloseTo(1 / 3, 1);
});

test.each([1, 5, 200])('unrelated texts of %i words have nothing in common', (count) => {
  expect(mean(times(50, (run) => alike(words(`a${run}`, count), words(`b${run}`, count))))).toBeLessThan(0.01);
});

test('text without spaces stays alike after a small edit', () => {
  const texts = times(20, (run) => String.fromCharCode(...times(300, (index) => 0x4e00 + run * 300 + index)));
  expect(mean(texts.map((text) => alike(text, `${text.slice(0, 150)}改${text.slice(150)}`)))).toBeGreaterThan(0.95);
});

test.each([4, 5, 8])('one changed slot spoils exactly one of %i bands', (count) => {
  const { sketch } = sketchOf(words('topic'));
  const bands = new Set(bandsOf(sketch, count));
  for (const slot of times(32)) {
    const changed = `${sketch.slice(0, slot * 3)}___${sketch.slice(slot * 3 + 3)}`;
    expect(bandsOf(changed, count).filter((band) => bands.has(band))).toHaveLength(count - 1);
  }
});
