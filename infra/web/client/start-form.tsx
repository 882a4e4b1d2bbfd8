import type { VNode } from 'preact';
import { moment } from '../../../shared/formats/wording.ts';
import type { ListedCrawl } from '../../app/explore/crawl-list.ts';
import { siteOf } from './crawl-state.tsx';
import { Field, Problem, useAction } from './parts.tsx';
import { act, crawlHref } from './requests.ts';

/** A field that is left empty keeps its default. */
function orderOf(form: FormData): object {
  const text = (name: string): string | undefined => String(form.get(name) ?? '').trim() || undefined;
  const number = (name: string): number | undefined => (text(name) === undefined ? undefined : Number(text(name)));
  const url = text('url') ?? '';
  return {
    seeds: [url.includes('://') ? url : `https://${url}`],
    inspect: form.has('inspect'),
    parity: form.has('parity'),
    agent: text('agent'),
    render: text('render'),
    maxPages: number('maxPages'),
    rate: number('rate'),
    include: text('include')?.split(/\s+/),
    exclude: text('exclude')?.split(/\s+/),
    auth: text('auth'),
    previous: text('previous'),
  };
}

export function StartForm({ crawls }: { crawls: readonly ListedCrawl[] }): VNode {
  const { run, isBusy, error } = useAction();
  function start(event: SubmitEvent): void {
    event.preventDefault();
    const order = orderOf(new FormData(event.target as HTMLFormElement, event.submitter));
    if (!isBusy) run(async () => location.assign(crawlHref(await act('start', order))));
  }
  return (
    <form class="start" onSubmit={start} aria-busy={isBusy}>
      <div class="toolbar">
        <input
          name="url"
          aria-label="URL"
          placeholder="https://www.example.com/"
          inputMode="url"
          spellcheck={false}
          required
        />
        <span class="actions">
          <button type="submit" class="primary" aria-disabled={isBusy}>
            Crawl the site
          </button>
          <button type="submit" name="inspect" aria-disabled={isBusy}>
            Inspect this URL
          </button>
        </span>
      </div>
      <details>
        <summary>Options</summary>
        <div class="fields">
          <Field label="Crawl as">
            <select name="agent">
              <option value="smartphone">Googlebot Smartphone</option>
              <option value="desktop">Googlebot Desktop</option>
            </select>
          </Field>
          <Field label="Run JavaScript">
            <select name="render">
              <option value="">On pages with scripts</option>
              <option value="sample">On a sample of each template</option>
              <option value="always">Always</option>
              <option value="never">Never</option>
            </select>
          </Field>
          <Field label="Most pages">
            <input type="number" name="maxPages" min="1" placeholder="100,000" />
          </Field>
          <Field label="Most requests a second">
            <input type="number" name="rate" min="0" step="any" placeholder="Default" />
          </Field>
          <Field label="Only these paths">
            <input name="include" placeholder="/blog/ /help/" />
          </Field>
          <Field label="Not these paths">
            <input name="exclude" placeholder="/cart /*?sort=" />
          </Field>
          <Field label="Login">
            <input type="password" name="auth" placeholder="user:password" autocomplete="off" />
          </Field>
          <Field label="Compare with">
            <select name="previous">
              <option value="">No earlier crawl</option>
              {crawls.map(
                (crawl) =>
                  crawl.mode === 'site' &&
                  crawl.summary && (
                    <option value={crawl.id}>{`${siteOf(crawl)}, ${moment(crawl.summary.startedAt)}`}</option>
                  ),
              )}
            </select>
          </Field>
          <label class="check">
            <input type="checkbox" name="parity" /> Compare mobile with desktop
          </label>
        </div>
      </details>
      {error && <Problem title="It could not be started" message={error} />}
    </form>
  );
}
