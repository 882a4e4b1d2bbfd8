// Shapes stretch to any width. Labels are HTML, so that they keep their size on a phone.
import type { ComponentChildren, VNode } from 'preact';
import { count, duration, percent, size } from '../../formats/wording.ts';
import type { Counts } from '../../model/counts.ts';
import { Facts, Mark, Panel, type Tone } from './elements.tsx';
import { agentLabel, phrase, sum } from './format.ts';

interface Part {
  readonly value: number;
  readonly tone?: Tone;
}

function Meter({ parts, whole }: { parts: readonly Part[]; whole: number }): VNode {
  return (
    <span class="meter" aria-hidden="true">
      {parts.map(({ value, tone }) => value > 0 && <i class={tone} style={`width:${(100 * value) / whole}%`} />)}
    </span>
  );
}

interface HeadlineProps {
  readonly children: ComponentChildren;
  readonly parts?: readonly Part[];
  readonly whole?: number;
  readonly figures: Record<string, ComponentChildren>;
}

/** A page's answer in one sentence, one bar and a few figures. The bar repeats the text, so screen readers skip it. */
export function Headline({ children, parts = [], whole = 0, figures }: HeadlineProps): VNode {
  return (
    <div class="headline">
      <p>{children}</p>
      {whole > 0 && <Meter parts={parts} whole={whole} />}
      <Facts look="figures" of={figures} />
    </div>
  );
}

export function Shares({ shares }: { shares: readonly (Part & { label: ComponentChildren; href?: string })[] }): VNode {
  const total = sum(shares.map(({ value }) => value));
  return (
    <ul class="shares">
      {shares.map((share) => (
        <li>
          <span>{share.href ? <a href={share.href}>{share.label}</a> : share.label}</span>
          <b>{count(share.value)}</b>
          <span class="quiet">{percent(share.value, total)}</span>
          <Meter parts={[share]} whole={total} />
        </li>
      ))}
    </ul>
  );
}

export function largestFirst(counts: Counts): [string, number][] {
  return Object.entries(counts)
    .filter(([, value]) => value > 0)
    .sort(([, a], [, b]) => b - a);
}

export function statusTone(status: string): Tone {
  if (status.startsWith('2') || status === '304') return 'good';
  return status.startsWith('3') ? 'notice' : 'error';
}

export const statusMark = (status: string | number): VNode => <Mark tone={statusTone(String(status))}>{status}</Mark>;

type Splits = Record<'byStatus' | 'byFileType' | 'byPurpose' | 'byAgent', Counts>;

interface SplitProps {
  readonly stats: Splits;
  readonly purposeNote?: string;
  /** Where the rows behind a share are, if anywhere. */
  readonly hrefOf?: (split: keyof Splits, key: string) => string | undefined;
}

/** Search Console's four ways to split requests. */
export function RequestSplits({ stats, purposeNote, hrefOf }: SplitProps): VNode {
  const split = (name: keyof Splits, label: (key: string) => string, tone?: (key: string) => Tone): VNode => (
    <Shares
      shares={largestFirst(stats[name]).map(([key, value]) => ({
        label: label(key),
        href: hrefOf?.(name, key),
        value,
        tone: tone?.(key),
      }))}
    />
  );
  return (
    <div class="columns four">
      <Panel title="By response">{split('byStatus', phrase, statusTone)}</Panel>
      <Panel title="By file type">{split('byFileType', phrase)}</Panel>
      <Panel title="By purpose" note={purposeNote}>
        {split('byPurpose', phrase)}
      </Panel>
      <Panel title="By Googlebot type">{split('byAgent', agentLabel)}</Panel>
    </div>
  );
}

interface Series {
  /** No two on a page may have the same. */
  readonly title: string;
  readonly total: number;
  readonly points: readonly { readonly label: string; readonly value: number; readonly href?: string }[];
  readonly format: (value: number) => string;
}

/** The columns are radio buttons, so that with no script a tap or the arrow keys show each one's figure. */
function ColumnChart({ title, total, points, format }: Series): VNode {
  const peak = points.reduce((most, { value }) => Math.max(most, value), 0);
  const [first, last] = [points[0]?.label, points.at(-1)?.label];
  return (
    <figure class="chart">
      <figcaption>
        {title} <b>{format(total)}</b>
      </figcaption>
      <p class="peak">{format(peak)}</p>
      <div class="plot" role="radiogroup" aria-label={`${title} over time`}>
        {points.map(({ label, value, href }) => (
          <label style={`--height:${Math.round((1000 * value) / (peak || 1)) / 10}%`}>
            <input type="radio" name={title} />
            <span class="reading">
              {href ? <a href={href}>{label}</a> : label}: {format(value)}
            </span>
          </label>
        ))}
      </div>
      <p class="axis">
        <span>{first}</span>
        {last !== first && <span>{last}</span>}
      </p>
    </figure>
  );
}

interface Traffic {
  readonly requests: number;
  readonly bytes: number;
  /** Null when a log does not record it. */
  readonly averageResponseMs: number | null;
}

const MEASURES = [
  ['requests', 'Requests', count],
  ['bytes', 'Downloaded', size],
  ['averageResponseMs', 'Average response time', duration],
] as const;

export function TrafficCharts(props: {
  total: Traffic;
  steps: readonly (Traffic & { label: string; href?: string })[];
}): VNode {
  return (
    <div class="columns three">
      {MEASURES.map(([key, title, format]) => {
        const total = props.total[key];
        const points = props.steps.map((step) => ({ label: step.label, href: step.href, value: step[key] ?? 0 }));
        return total !== null && <ColumnChart title={title} total={total} points={points} format={format} />;
      })}
    </div>
  );
}
