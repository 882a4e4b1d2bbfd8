// spider-rs at its default settings, which follow every link as fast as it can. It notes each page's title.
import { pageTitle, Website } from '@spider-rs/spider-rs';

const pages = [];
await new Website(process.argv[2]).crawl((_error, page) => pages.push({ url: page.url, title: pageTitle(page) }));
// Its threads would keep the process alive.
process.stdout.write(JSON.stringify(pages), () => process.exit());
