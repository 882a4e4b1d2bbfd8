// The licence notices that go with a bundle, made from the packages that esbuild put into it.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Metafile } from 'esbuild';

export const NOTICES_FILE = 'THIRD-PARTY-NOTICES.txt';

const PACKAGE_FOLDER = /.*node_modules\/(@[^/]+\/)?[^/]+/;
const LICENCE_FILE = /^(licen[cs]e|copying)\b/i;
const NOTICE_FILE = /^notice\b/i;
const RULE = `\n\n${'-'.repeat(80)}\n\n`;

/** For a package that names its licence and ships no text. Only a licence that needs no owner's name can be here. */
const STANDARD_TEXTS: Readonly<Record<string, () => string>> = {
  'Apache-2.0': () => readText('node_modules/typescript/LICENSE'),
  'MIT-0': () => 'MIT No Attribution asks for no notice: https://spdx.org/licenses/MIT-0.html',
};

/** With one kind of line end, because a browser changes the others before it checks a script's hash. */
const readText = (path: string): string => readFileSync(path, 'utf8').replaceAll(/\r\n?/g, '\n').trim();

/** Empty if the outputs hold no package. Packages with the same text share it. */
export function noticesOf(outputs: readonly Metafile['outputs'][string][]): string {
  const folders = outputs
    .flatMap(({ inputs }) => Object.entries(inputs))
    .filter(([, { bytesInOutput }]) => bytesInOutput > 0)
    .flatMap(([path]) => PACKAGE_FOLDER.exec(path)?.[0] ?? []);
  if (folders.length === 0) return '';

  const licences = [...new Set(folders)].sort().map(licenceOf);
  const notices = [...Map.groupBy(licences, ({ text }) => text)].map(
    ([text, packages]) => `${[...new Set(packages.map(({ title }) => title))].join('\n')}\n\n${text}`,
  );
  return `${['This code includes the packages below, under these licences.', ...notices].join(RULE)}\n`;
}

function licenceOf(folder: string): { title: string; text: string } {
  const { name, version, license = 'see below' } = JSON.parse(readText(join(folder, 'package.json')));
  const files = readdirSync(folder).sort();
  const textsOf = (pattern: RegExp): string[] =>
    files.filter((file) => pattern.test(file)).map((file) => readText(join(folder, file)));
  const text = textsOf(LICENCE_FILE).join('\n\n') || STANDARD_TEXTS[license]?.();
  if (!text) throw new Error(`${name} ${version} has no licence text in ${folder}, so it cannot be bundled.`);
  return { title: `Package: ${name} ${version} (${license})`, text: [text, ...textsOf(NOTICE_FILE)].join('\n\n') };
}
