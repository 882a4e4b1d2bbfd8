import type { LostTag } from '../../../formats/html/facts.ts';
import type { RenderResource } from '../../../model/records.ts';
import { type ConsoleRow, isTroubled, type OnDevices } from '../../inspection.ts';
import type { DataColumn } from '../data-table/row-source.ts';
import { Mark, SiteLink, type Tone } from '../elements.tsx';
import { phrase, shortUrl } from '../format.ts';
import type { InspectionData } from './data.ts';

const choicesOf = (...values: string[]): [string, string][] => values.map((value) => [value, phrase(value)]);

const deviceColumn: DataColumn<OnDevices<object>> = {
  name: 'devices',
  label: 'Device',
  type: 'list',
  look: '',
  choices: choicesOf('smartphone', 'desktop'),
  cell: ({ devices }) => (devices.length > 1 ? <span class="quiet">Both</span> : devices.map(phrase)),
};

function toneOf(resource: RenderResource): Tone {
  if (isTroubled(resource)) return 'error';
  return resource.outcome === 'skipped' ? 'notice' : 'good';
}

const resultOf = ({ truncated, status, outcome }: RenderResource): string =>
  truncated ? 'Cut' : String(status ?? phrase(outcome));

export const resourceColumns = (origin: string): DataColumn<OnDevices<RenderResource>>[] => [
  {
    name: 'result',
    label: 'Result',
    type: 'text',
    look: '',
    searched: true,
    value: resultOf,
    cell: (resource) => <Mark tone={toneOf(resource)}>{resultOf(resource)}</Mark>,
  },
  {
    name: 'url',
    label: 'URL',
    type: 'url',
    look: 'main',
    searched: true,
    cell: ({ url, reason }) => (
      <>
        {shortUrl(url, origin)}
        <small>{reason}</small>
      </>
    ),
  },
  { name: 'type', label: 'Type', type: 'text', look: '', searched: true },
  deviceColumn,
  { name: 'reason', label: 'Reason', type: 'text', hidden: true },
];

export const consoleColumns: DataColumn<ConsoleRow>[] = [
  {
    name: 'level',
    label: 'Level',
    type: 'text',
    look: '',
    choices: choicesOf('error', 'warning', 'info', 'log'),
    cell: ({ level }) => (
      <Mark tone={level === 'error' || level === 'warning' ? level : 'notice'}>{phrase(level)}</Mark>
    ),
  },
  {
    name: 'text',
    label: 'Message',
    type: 'text',
    look: 'main',
    searched: true,
    cell: ({ text }) => <code>{text}</code>,
  },
  { name: 'times', label: 'Times', type: 'number' },
  deviceColumn,
];

export const tagColumns: DataColumn<LostTag>[] = [
  { name: 'kind', label: 'Tag', type: 'text', look: '', searched: true, cell: ({ kind }) => phrase(kind) },
  { name: 'value', label: 'Value', type: 'url', look: 'main', searched: true },
];

export const headingColumns: DataColumn<InspectionData['lostHeadings'][number]>[] = [
  { name: 'level', label: 'Level', type: 'number', look: '', cell: ({ level }) => `H${level}` },
  { name: 'text', label: 'Heading', type: 'text', look: 'main', searched: true },
];

export const linkColumns: DataColumn<string>[] = [
  {
    name: 'url',
    label: 'URL',
    type: 'url',
    look: 'main',
    searched: true,
    value: (url) => url,
    cell: (url) => <SiteLink url={url} />,
  },
];
