import { expect, test } from 'vitest';
import { checkAccepted } from '../../../shared/audits/accepted.ts';
import { AUDITS_BY_ID, SEVERITIES } from '../../../shared/audits/catalog.ts';

const INTRODUCTION = `# Audits

<!-- Generated from shared/audits. To update: npx vitest run test/shared/audits/catalog.test.ts --update -->

Each audit looks for one kind of fault. An **error** costs you pages or content in Google now. A **warning** probably does.
A **notice** is worth knowing, is often intended, and never fails \`--fail-on\`. If a finding is intended, you can
[accept it](ci.md#accepting-a-finding) by its id.

Google publishes few thresholds, so most of those below are botsight's own. They would rather miss a fault than report a false one.

| Words in a rule | Meaning |
|---|---|
| Page | An HTML page that answers 2xx and does not redirect. If it was rendered, the rendered page is checked |
| Indexable | Nothing on the site keeps the URL out of Google's index: see the [verdicts](output.md#verdicts) |
| Known not to be indexable | It redirects, answers with an error other than 429, is blocked by robots.txt, says \`noindex\`, is a soft 404, names another canonical, or is a kind of file that Google does not index. A URL that was skipped, gave no answer or is on another site does not count |
| Main text | The text in \`<main>\`, or else the body without navigation, header, footer and asides |
| Content is unknown | The page has under 50 words and scripts that did not all run, as with \`--render never\`. They might have added more |
`;

const headingOf = (severity) => `${severity[0].toUpperCase()}${severity.slice(1)}s`;
/** For the texts that the reports show too, which are not Markdown. */
const plain = (text) => text.replaceAll('<', '&lt;');

const entryOf = ({ id, title, rule, why, fix }) => `
### \`${id}\`

${plain(title)}.

- **Rule:** ${rule}
- **Why it matters:** ${plain(why)}
- **Fix:** ${plain(fix)}
`;

test('the audit reference is current', async () => {
  const audits = [...AUDITS_BY_ID.values()].sort((a, b) => (a.id < b.id ? -1 : 1));
  const sections = SEVERITIES.map((severity) => {
    const own = audits.filter((audit) => audit.severity === severity);
    const contents = own.map(({ id }) => `[\`${id}\`](#${id})`).join(' · ');
    return `\n## ${headingOf(severity)}\n\n${contents}\n${own.map(entryOf).join('')}`;
  });
  await expect(INTRODUCTION + sections.join('')).toMatchFileSnapshot('../../../docs/audits.md');
});

test('accepting an id that no audit has is an error that names it', () => {
  expect(() => checkAccepted({ accept: [{ id: 'orphan' }, { id: 'broken-links' }] })).toThrow(/"broken-links"/);
});
