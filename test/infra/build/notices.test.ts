import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { inlineText } from '../../../infra/build/inline.ts';
import { scratchFile } from '../../support/command.ts';

/** Bundles a script that uses one package, which has these files. */
function scriptUsing(license, files = {}) {
  const script = scratchFile('main.js', `import 'tiny';`);
  const folder = join(dirname(script), 'node_modules/tiny');
  mkdirSync(folder, { recursive: true });
  const manifest = JSON.stringify({ name: 'tiny', version: '1.2.3', license });
  for (const [name, text] of Object.entries({ 'package.json': manifest, 'index.js': 'console.log(1)', ...files })) {
    writeFileSync(join(folder, name), text);
  }
  return inlineText(script);
}

test('a script ends with the licence and the notice of what it holds, as a comment that nothing in them can end', async () => {
  const script = await scriptUsing('MIT', { 'licence.md': 'By Ann */ </script> <!--\r\nEnd', NOTICE: 'Thanks' });
  expect(script).toContain('Package: tiny 1.2.3 (MIT)\n\nBy Ann * / < /script> < !--\nEnd\n\nThanks\n*/');
});

test('a package with no licence text fails the build, unless its licence has a standard text', async () => {
  await expect(scriptUsing(undefined)).rejects.toThrow('tiny 1.2.3 has no licence text');
  await expect(scriptUsing('MIT')).rejects.toThrow('tiny 1.2.3 has no licence text');
  expect(await scriptUsing('Apache-2.0')).toMatch(/Apache License\s+Version 2\.0/);
});
