// The cells of an Excel workbook, as text. Standard: ECMA-376, part 1, section 18.
import { SAXParser } from 'sax';
import { UsageError } from '../../model/errors.ts';
import { DAY_MS } from '../days.ts';
import { HEAD_ROWS, LAST_CRAWLED, type Sheet } from './sheet.ts';

const SHEET = /^xl\/worksheets\/([^/]+)\.xml$/;
const STRINGS = 'xl/sharedStrings.xml';

export const isWorkbookPart = (path: string): boolean => SHEET.test(path) || path === STRINGS;

type Attributes = Readonly<Record<string, unknown>>;

/** Calls `onEnd` at the end of each `element`, with its values' text. */
function forEachElement(
  xml: Uint8Array,
  name: string,
  element: string,
  onEnd: (text: string, attributes: Attributes) => void,
): void {
  const parser = new SAXParser(true);
  const open: string[] = [];
  let [text, attributes]: [string, Attributes] = ['', {}];
  parser.onopentag = (tag) => {
    open.push(tag.name);
    if (tag.name === element) [text, attributes] = ['', tag.attributes];
  };
  parser.ontext = (part) => {
    if (open.at(-1) === 'v' || (open.at(-1) === 't' && open.at(-2) !== 'rPh')) text += part;
  };
  parser.onclosetag = () => {
    if (open.pop() === element) onEnd(text, attributes);
  };
  parser.onerror = () => {
    throw new UsageError(`${name} is damaged. Download it again, or save it as CSV.`);
  };
  parser.write(new TextDecoder().decode(xml)).close();
}

const columnOf = (letters: string): number =>
  [...letters].reduce((number, letter) => number * 26 + Number.parseInt(letter, 36) - 9, 0) - 1;

const EXCEL_EPOCH_MS = Date.UTC(1899, 11, 30);

/** A workbook stores a date as a number of days. Its format tells, but in an export so does the column's heading. */
function rowsOf(xml: Uint8Array, name: string, strings: readonly string[]): [number, string[]][] {
  const rows = new Map<number, string[]>();
  const dateColumns = new Set<number>();
  forEachElement(xml, name, 'c', (value, { r: reference, t: type }) => {
    const [, letters = 'A', line = '0'] = /^([A-Z]{1,3})(\d+)$/.exec(String(reference)) ?? [];
    const [column, cells] = [columnOf(letters), rows.get(Number(line)) ?? []];
    const text = (type === 's' ? (strings[Number(value)] ?? '') : value).trim();
    if (!text) return;
    if (line === '1' && LAST_CRAWLED.test(text)) dateColumns.add(column);
    const date = dateColumns.has(column) ? new Date(EXCEL_EPOCH_MS + Number(text) * DAY_MS).toJSON() : null;
    while (cells.length < column) cells.push('');
    cells[column] = date ?? text;
    rows.set(Number(line), cells);
  });
  return [...rows];
}

/** `files` are those of the workbook's zip, by path. */
export function workbookSheets(files: Readonly<Record<string, Uint8Array>>, name: string): Sheet[] {
  const strings: string[] = [];
  if (files[STRINGS]) forEachElement(files[STRINGS], name, 'si', (text) => strings.push(text));
  return Object.entries(files).flatMap(([path, xml]): Sheet[] => {
    const title = SHEET.exec(path)?.[1];
    if (!title) return [];
    const rows = rowsOf(xml, name, strings);
    const forEachRow: Sheet['forEachRow'] = (onRow) => {
      for (const [line, cells] of rows) onRow(cells, line);
    };
    return [{ name: `${name}: ${title}`, head: rows.slice(0, HEAD_ROWS).map(([, cells]) => cells), forEachRow }];
  });
}
