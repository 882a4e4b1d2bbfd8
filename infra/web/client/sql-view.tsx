import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import type { Summary } from '../../../shared/model/results.ts';
import { navigate, useAddress } from '../../../shared/report/html/browser/navigation.ts';
import type { CellValue, DataColumn } from '../../../shared/report/html/data-table/row-source.ts';
import { PageLink } from '../../../shared/report/html/explorer/links.tsx';
import { TABLES } from '../../../shared/store/tables/declarations.ts';
import { notImported } from '../../../shared/store/tables/not-imported.ts';
import { QUESTIONS } from '../../../shared/store/tables/questions.ts';
import { Awaited, ServerTable } from './parts.tsx';
import { type Answer, useRead } from './requests.ts';

type Row = Readonly<Record<string, unknown>>;

export function SqlView({ summary }: { summary: Summary }): VNode {
  // The address has the query that was run. What is typed and not yet run is only in the box.
  const sql = useAddress().params.get('query') ?? '';
  const box = useRef<HTMLTextAreaElement>(null);
  useLayoutEffect(() => {
    if (box.current) box.current.value = sql;
  }, [sql]);
  const run = (query = box.current?.value.trim() ?? ''): void => navigate({ query });
  return (
    <>
      <div class="editor">
        <select
          name="question"
          aria-label="Ready questions"
          value={QUESTIONS.some((known) => known.sql === sql) ? sql : ''}
          onChange={(event) => run(event.currentTarget.value)}
        >
          <option value="">Start from a question…</option>
          {QUESTIONS.map((known) => (
            <option value={known.sql}>{known.question}</option>
          ))}
        </select>
        <textarea
          ref={box}
          aria-label="SQL"
          rows={7}
          spellcheck={false}
          placeholder="select url, title from pages where words < 200"
          onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && run()}
        />
        <div class="actions">
          <button type="button" class="primary" onClick={() => run()}>
            Run
          </button>
          <span class="note">or Ctrl+Enter</span>
        </div>
        <details>
          <summary>Tables and columns</summary>
          <dl class="facts">
            {TABLES.map(({ name, columns }) => (
              <div>
                <dt>
                  <code>{name}</code>
                </dt>
                <dd>
                  {Object.entries(columns).map(([column, { meaning }]) => (
                    <code title={meaning.replaceAll('`', '')}>{column} </code>
                  ))}
                </dd>
              </div>
            ))}
          </dl>
        </details>
      </div>
      {notImported(sql, summary).map((note) => (
        <p class="callout">{note}</p>
      ))}
      {sql && <Answered key={sql} sql={sql} origin={summary.origin} />}
    </>
  );
}

function Answered({ sql, origin }: { sql: string; origin: string }): VNode {
  const loaded = useRead('columns', { sql });
  if (loaded.error) {
    return (
      <pre role="alert" class="callout error">
        {loaded.error}
      </pre>
    );
  }
  return (
    <Awaited loaded={loaded}>
      {(columns) => (
        <ServerTable
          name="query"
          noun="row"
          none="No row."
          columns={columns.map((column) => columnOf(column, origin))}
          origin={{ params: { sql } }}
        />
      )}
    </Awaited>
  );
}

function columnOf({ name, type }: Answer<'columns'>[number], origin: string): DataColumn<Row> {
  const flat = (value: unknown): unknown =>
    typeof value === 'object' && value !== null ? JSON.stringify(value) : value;
  const value = (row: Row): CellValue =>
    (Array.isArray(row[name]) ? row[name].map(flat) : flat(row[name])) as CellValue;
  // A query's numbers may be years, statuses or small fractions, so they are shown as they are.
  function cell(row: Row): VNode | string {
    const text = [value(row) ?? []].flat().join(', ');
    if (/^https?:\/\/\S+$/.test(text)) return <PageLink url={text} origin={origin} />;
    return value(row) === null ? <span class="quiet">–</span> : text;
  }
  return { name, label: name, type, value, cell, searched: type === 'text' || type === 'list' };
}
