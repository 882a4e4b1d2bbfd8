// Shows a crawl's progress, and turns Ctrl-C into a stop.
import { describeTrouble } from '../../shared/model/host-trouble.ts';
import type { Progress } from '../../shared/pipeline/control.ts';
import type { Watch } from '../app/backend.ts';
import { EXIT } from './exit-codes.ts';
import { progressLine } from './print/progress.ts';
import { printable, tell } from './terminal.ts';

const PLAIN_LINE_EVERY_MS = 5000;
/** The terminal, npm and the launcher each pass on one Ctrl-C. */
const SAME_INTERRUPT_MS = 1000;

/** Runs `work` with live progress on a terminal, and plain lines elsewhere. */
export async function watched<T>(work: (watch: Watch) => Promise<T>): Promise<T & { interrupted: boolean }> {
  const live =
    process.stderr.isTTY && process.env.TERM !== 'dumb'
      ? (await import('log-update')).createLogUpdate(process.stderr, { showCursor: true })
      : undefined;
  const interrupt = new AbortController();
  const startedAt = Date.now();
  let printedAt = startedAt;
  let interruptedAt = 0;
  const announced = new Set<string>();

  function announceOnce(news: string): void {
    if (announced.has(news)) return;
    announced.add(news);
    live?.clear();
    tell(printable(news));
  }

  function onProgress(progress: Progress): void {
    for (const host of progress.troubledHosts.filter(({ waiting }) => waiting))
      announceOnce(`${describeTrouble(host)} Waiting for up to five minutes.`);
    if (progress.delay) announceOnce(progress.delay);
    const line = progressLine(progress, Date.now() - startedAt);
    if (live) live(line);
    else if (Date.now() - printedAt >= PLAIN_LINE_EVERY_MS) {
      printedAt = Date.now();
      tell(line);
    }
  }

  function onInterrupt(): void {
    if (interrupt.signal.aborted) {
      if (Date.now() - interruptedAt > SAME_INTERRUPT_MS) process.exit(EXIT.notDone);
      return;
    }
    interruptedAt = Date.now();
    interrupt.abort();
    live?.clear();
    tell('Stopping, and writing the report. Press Ctrl-C again to leave at once; the crawl can be resumed either way.');
  }

  process.on('SIGINT', onInterrupt).on('SIGTERM', onInterrupt);
  try {
    return { ...(await work({ signal: interrupt.signal, onProgress })), interrupted: interrupt.signal.aborted };
  } finally {
    // After an interrupt the handlers stay, so that a late copy of the signal cannot cut the summary short.
    if (!interrupt.signal.aborted) process.off('SIGINT', onInterrupt).off('SIGTERM', onInterrupt);
    live?.clear();
  }
}
