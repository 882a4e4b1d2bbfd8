import { defineConfig } from 'vitest/config';
import { inlineText } from './infra/build/inline.ts';
import { offlineEnvironment } from './test/support/environment.ts';

const suite = (
  name: string,
  files: { include: string[]; exclude?: string[]; isolate?: boolean },
  timeoutMs = 60_000,
) => ({
  extends: true as const,
  test: { name, ...files, testTimeout: timeoutMs, hookTimeout: timeoutMs },
});

/** These mock no module and set no variable, so they can share a process, which then loads the source once. */
const UNITS = ['test/shared/{analysis,audits,formats,googlebot,logs,pipeline,report,store}/**/*.test.{ts,tsx}'];

const inline = {
  name: 'inline',
  enforce: 'post' as const,
  async transform(_code: string, id: string) {
    if (id.endsWith('?inline')) return `export default ${JSON.stringify(await inlineText(id.replace('?inline', '')))}`;
  },
};

export default defineConfig({
  plugins: [inline],
  test: {
    env: offlineEnvironment,
    // Vitest would otherwise empty the reports' stylesheet.
    css: true,
    maxWorkers: 3,
    projects: [
      suite('main', { include: ['test/**/*.test.{ts,tsx}'], exclude: [...UNITS, 'test/deploy/**', 'test/package/**'] }),
      suite('units', { include: UNITS, isolate: false }),
      suite('deploy', { include: ['test/deploy/**/*.test.ts'] }, 600_000),
      suite('package', { include: ['test/package/**/*.test.ts'] }, 600_000),
    ],
  },
});
