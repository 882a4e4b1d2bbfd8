// `import text from './file?inline'` gives a stylesheet or a browser script, bundled and minified, as a string.
import { build, type Plugin } from 'esbuild';
import { noticesOf } from './notices.ts';

/** No text can end this comment, or the element that it is in. */
const asComment = (text: string): string => `/*!\n${text.replaceAll(/\*(?=\/)|<(?=[/!])/g, '$& ')}*/\n`;

/** A script travels alone, inside a report, so it carries its own licence notices. */
export async function inlineText(file: string): Promise<string> {
  const { outputFiles, metafile } = await build({
    entryPoints: [file],
    bundle: true,
    minify: true,
    write: false,
    metafile: true,
    alias: { 'csv-stringify/sync': 'csv-stringify/browser/esm/sync' },
  });
  const notices = noticesOf(Object.values(metafile.outputs));
  return outputFiles.map(({ text }) => text).join('') + (notices && asComment(notices));
}

export const inlinePlugin: Plugin = {
  name: 'inline',
  setup(bundler): void {
    bundler.onLoad({ filter: /\.(css|tsx)$/ }, async ({ path, suffix }) =>
      suffix === '?inline' ? { contents: await inlineText(path), loader: 'text' } : undefined,
    );
  },
};
