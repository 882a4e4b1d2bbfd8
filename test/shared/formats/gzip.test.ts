import { createHash } from 'node:crypto';
import { gunzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { compress, compressNow, decompress } from '../../../shared/formats/gzip.ts';

/** Bytes that do not compress, so that their member can outgrow the compressor's buffer. */
const noise = (bytes) => createHash('shake256', { outputLength: bytes }).update(`${bytes}`).digest();

test('each member holds its own parts, whatever the one compressor does before and after it', () => {
  const inputs = [[1], [], [300_000, 0, 7], [262_144], [2_000_000, 5], [40]].map((sizes) => sizes.map(noise));
  const members = inputs.map((parts) => compressNow(...parts));
  const matches = members.map((member, index) => gunzipSync(member).equals(Buffer.concat(inputs[index])));
  expect(matches).toEqual(inputs.map(() => true));
});

test.each([0, 1000, 600_000])('%i bytes come back as they were', async (bytes) => {
  const data = noise(bytes);
  expect((await decompress(await compress(data))).equals(data)).toBe(true);
});
