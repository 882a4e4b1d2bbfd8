// How far a crawl is, and the buttons that stop and resume it.
import type { VNode } from 'preact';
import { count, duration } from '../../../shared/formats/wording.ts';
import { describeTrouble } from '../../../shared/model/host-trouble.ts';
import { Headline } from '../../../shared/report/html/charts.tsx';
import { Callout, Mark, type Tone } from '../../../shared/report/html/elements.tsx';
import type { CrawlStatus } from '../../app/backend.ts';
import type { ListedCrawl } from '../../app/explore/crawl-list.ts';
import { type ShownState, stateOf } from '../../app/explore/crawl-state.ts';
import { Problem, useAction } from './parts.tsx';
import { act } from './requests.ts';

export const isRunning = ({ status }: ListedCrawl): boolean => status?.running === true;

export const siteOf = ({ summary, seed, name }: ListedCrawl): string =>
  URL.parse(summary?.origin ?? seed ?? '')?.host ?? name;

export function labelOf(crawl: ListedCrawl): [label: string, tone: Tone] {
  const { phase, ending } = crawl.status ?? {};
  const labels: Record<ShownState, [string, Tone]> = {
    running: [phase === 'crawling' ? 'Crawling' : 'Writing the report', 'notice'],
    failed: ['Failed', 'error'],
    interrupted: ['Interrupted', 'warning'],
    finished: ['Complete', 'good'],
    incomplete: [ending === 'stopped' ? 'Stopped' : 'Incomplete', 'warning'],
  };
  return labels[stateOf(crawl)];
}

export function State({ crawl }: { crawl: ListedCrawl }): VNode {
  const [label, tone] = labelOf(crawl);
  return <Mark tone={tone}>{label}</Mark>;
}

export function Progress({ crawl, status }: { crawl: ListedCrawl; status: CrawlStatus }): VNode {
  const { fetched, failed, queued, rendered, requests, startedAt, progressAt, running } = status;
  return (
    <>
      <Headline
        parts={[{ value: fetched }, { value: failed, tone: 'error' }]}
        whole={fetched + failed + queued}
        figures={{
          Requests: count(requests),
          Rendered: count(rendered),
          Failed: count(failed),
          'Since the start': duration((running ? Date.now() : progressAt) - startedAt),
        }}
      >
        {labelOf(crawl)[0]}: <b>{count(fetched)}</b> {fetched === 1 ? 'URL' : 'URLs'} done
        {queued > 0 && `, and ${count(queued)} to go`}.
      </Headline>
      {status.troubledHosts.map((host) => (
        <Callout
          tone="warning"
          title={host.waiting ? 'Waiting for the site' : 'Gave up on a host'}
          lines={[describeTrouble(host)]}
        />
      ))}
    </>
  );
}

export function Controls({ crawl, onDone }: { crawl: ListedCrawl; onDone: () => void }): VNode | null {
  const { run, isBusy, error } = useAction();
  const { status, needsCredentials } = crawl;
  if (!status || !(status.running || status.resumable || status.phase !== 'done')) return null;
  function submit(event: SubmitEvent): void {
    event.preventDefault();
    const login = Object.fromEntries(new FormData(event.target as HTMLFormElement));
    run(() => (status?.running ? act('stop') : act('resume', login)).then(onDone));
  }
  return (
    <>
      <form class="actions" onSubmit={submit}>
        {needsCredentials && !status.running && (
          <input type="password" name="auth" aria-label="Login" placeholder="user:password" required />
        )}
        <button type="submit" class={status.running ? undefined : 'primary'} aria-disabled={isBusy}>
          {status.running ? 'Stop' : 'Resume'}
        </button>
      </form>
      {error && <Problem title="That did not work" message={error} />}
    </>
  );
}
