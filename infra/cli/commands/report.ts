import { join } from 'node:path';
import { Command } from '@commander-js/extra-typings';
import { plural } from '../../../shared/formats/wording.ts';
import { print, printable, printJson } from '../terminal.ts';

export const report = new Command('report')
  .description("Rebuild a crawl's report and result files from its stored data, with no request to the site")
  .argument('[dir]', 'the folder of a finished crawl')
  .option('--config <file>', "apply this file's segments, extract and accept to the crawl, and keep them")
  .option('--name <name>', "with --config: which of a stack's crawls in that file")
  .option('--stack <name>', 'download a crawl from this deployed stack')
  .option('--crawl <id>', 'with --stack: which crawl (default: the newest that has finished)')
  .option('--out <dir>', 'with --stack: where it goes (default: a new folder)')
  .option('--warc', 'for a crawl from a stack: also download its WARC files')
  .option('--json', 'print summary.json')
  .action(async (folder, { json, ...options }) => {
    const app = await import('../../app/crawl.ts');
    const { out, summary } = await app.report(folder, options);
    if (json) return printJson(summary);
    if (options.config) (await import('../print/segments.ts')).printSegments(summary);
    (await import('../print/extractions.ts')).printExtractions(summary);
    const { notSampled } = summary.urls;
    if (options.config && notSampled && summary.extractions?.length)
      print(
        `  New rules read only the HTML of the ${plural(notSampled, 'page')} outside the render sample. If a script sets a value, crawl again with --config.`,
      );
    print(`Report: ${printable(join(out, 'report.html'))}`);
  });
