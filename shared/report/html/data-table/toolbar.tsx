import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { readableUrl } from '../format.ts';
import { FilterForm } from './filter-form.tsx';
import type { DataColumn } from './row-source.ts';
import { type Filter, OPERATORS, type TableView } from './table-view.ts';

interface Props<Row> {
  readonly columns: readonly DataColumn<Row>[];
  readonly view: TableView;
  readonly onChange: (changes: TableView, typedIn?: string) => void;
}

export function Toolbar<Row>({ onDownload, ...props }: Props<Row> & { onDownload: () => void }): VNode {
  const { columns, view, onChange } = props;
  const [panel, setPanel] = useState<string>();
  const toggle = (name: string): VNode => (
    <button
      type="button"
      name={name}
      aria-expanded={panel === name}
      onClick={() => setPanel(panel === name ? '' : name)}
    >
      {name}
    </button>
  );
  const searched = columns.filter((column) => column.searched).map(({ label }) => label);
  return (
    <search>
      <div class="toolbar">
        {searched.length > 0 && (
          <input
            type="search"
            aria-label="Search"
            placeholder="Search"
            title={`Searches: ${searched.join(', ')}`}
            value={view.search ?? ''}
            onInput={(event) => onChange({ search: event.currentTarget.value }, 'search')}
          />
        )}
        <span class="actions">
          {toggle('Filter')}
          {toggle('Columns')}
          <button type="button" onClick={onDownload}>
            Export CSV
          </button>
        </span>
      </div>
      {panel === 'Filter' && (
        <FilterForm columns={columns} onAdd={(filter) => onChange({ filters: [...(view.filters ?? []), filter] })} />
      )}
      {panel === 'Columns' && <ColumnPicker {...props} />}
      <AppliedFilters {...props} />
    </search>
  );
}

/** The filter that a column's menu stands for. */
const chosenIn = <Row,>({ name, choices = [] }: DataColumn<Row>, filters: readonly Filter[]): Filter | undefined =>
  filters.find(
    ([column, operator, value]) => column === name && operator === 'is' && choices.some(([known]) => known === value),
  );

function Choice<Row>({ column, view: { filters = [] }, onChange }: Props<Row> & { column: DataColumn<Row> }): VNode {
  const { name, label, choices = [] } = column;
  const applied = chosenIn(column, filters);
  const choose = (value: string): void =>
    onChange({
      filters: [...filters.filter((filter) => filter !== applied), ...(value ? [[name, 'is', value] as const] : [])],
    });
  return (
    <select
      name={name}
      aria-label={label}
      class={applied ? 'applied' : undefined}
      value={String(applied?.[2] ?? '')}
      onChange={(event) => choose(event.currentTarget.value)}
    >
      <option value="">{label}</option>
      {choices.map(([value, text]) => (
        <option value={value}>{text}</option>
      ))}
    </select>
  );
}

function ColumnPicker<Row>({ columns, view: { columns: shown = [], page }, onChange }: Props<Row>): VNode {
  const flip = (name: string): void =>
    onChange({ page, columns: shown.includes(name) ? shown.filter((other) => other !== name) : [...shown, name] });
  return (
    <fieldset class="drawer picker" aria-label="Columns">
      {columns.map(({ name, label, hint }) => (
        <label title={hint}>
          <input
            type="checkbox"
            name={name}
            checked={shown.includes(name)}
            disabled={shown.length === 1 && shown[0] === name}
            onChange={() => flip(name)}
          />
          {label}
        </label>
      ))}
    </fieldset>
  );
}

function AppliedFilters<Row>(props: Props<Row>): VNode {
  const {
    columns,
    view: { filters = [], search },
    onChange,
  } = props;
  const menus = columns.filter(({ choices }) => choices?.length);
  const inMenus = menus.map((column) => chosenIn(column, filters));
  function words([name, operator, value = '']: Filter): VNode {
    const { label, type, choices } = columns.find((column) => column.name === name) as DataColumn<Row>;
    const named =
      type === 'boolean' ? { true: 'yes', false: 'no' }[String(value)] : new Map(choices).get(String(value));
    return (
      <span>
        {label} {OPERATORS[operator]} <b>{named ?? readableUrl(String(value))}</b>
      </span>
    );
  }
  // The button that was pressed goes, so the keyboard moves to one that stays.
  const remove =
    (changes: TableView) =>
    (event: Event): void => {
      (event.target as Element).closest('search')?.querySelector<HTMLElement>('[name=Filter]')?.focus();
      onChange(changes);
    };
  return (
    <p class="chips">
      {menus.map((column) => (
        <Choice {...props} column={column} />
      ))}
      {filters.map(
        (filter, index) =>
          !inMenus.includes(filter) && (
            <button
              type="button"
              class="applied"
              title="Remove this filter"
              onClick={remove({ filters: filters.toSpliced(index, 1) })}
            >
              {words(filter)}
            </button>
          ),
      )}
      {filters.length + Number(!!search) > 1 && (
        <button type="button" onClick={remove({ filters: [], search: '' })}>
          Clear all
        </button>
      )}
    </p>
  );
}
