import { formatEstimate } from '../../sim/core/text/estimates.ts';
import { formatCompact, formatNumber } from '../../sim/core/text/numbers.ts';
import { textColumns } from '../render/terminal.ts';
import { visibleText } from '../render/visible-text.ts';
import type { Chart, Format, Histogram, Row } from './chart.ts';

export interface Key {
  label: string;
  color: string;
  shape?: 'dot' | 'tick' | 'line';
}

export interface Figure {
  title: string;
  caption?: string;
  legend?: Key[];
  /** Sentences to stand beside the chart. The page then leaves them out of its text. */
  notes?: string[];
  /** Takes a whole row of the page. */
  wide?: boolean;
  chart: Chart;
}

export interface FigureGroup {
  heading?: string | undefined;
  figures: Figure[];
  note?: string | undefined;
  /** Of less interest than the tables, and so placed after them. */
  trailing?: true;
  /** It shows the map that the outline draws in characters. */
  replacesDrawing?: boolean;
}

// The values are in styles/theme.css, once for light and once for dark.
export const COLORS = {
  main: 'var(--series-1)',
  accent: 'var(--series-2)',
  ink: 'var(--ink)',
  quiet: 'var(--quiet)',
  card: 'var(--card)',
  wall: 'var(--wall)',
  good: 'var(--good)',
  bad: 'var(--bad)',
  warning: 'var(--warning)',
};
export const SERIES_COLORS = [1, 2, 3, 4].map((series) => `var(--series-${series})`);

/** A generous mean for the 12 px text of a chart; nothing can measure text outside a browser. */
const CHARACTER_PX = 7;
const BROAD_EXTRA_PX = 3;
const MOST_BINS = 30;
const MOST_LABEL_LINES = 6;
export const LINE_PX = 14;

export function widestPx(texts: string[]): number {
  const extraPx = (text: string) => (text.match(/[A-Zmw%]/g)?.length ?? 0) * BROAD_EXTRA_PX;
  return Math.max(0, ...texts.map((text) => CHARACTER_PX * textColumns(text) + extraPx(text)));
}

/** A user's text, made visible and cut to fit. */
export function fitText(text: string, roomPx: number): string {
  if (widestPx([text]) <= roomPx) return visibleText(text);
  const characters = [...visibleText(text)].slice(0, Math.max(1, roomPx / CHARACTER_PX));
  while (characters.length > 1 && widestPx([`${characters.join('')}…`]) > roomPx) characters.pop();
  return `${characters.join('')}…`;
}

/** Labels, broken into lines that fit. One that is too long even so is cut, and numbered to keep it apart. */
export function wrapLabels(labels: string[], roomPx: number): { texts: string[]; lines: number; widthPx: number } {
  const wrapped = labels.map((label, index) => {
    const lines = [''];
    const words = visibleText(label).split(/(?<=[ ,/_=-])|(?<=\D\.)|(?<=[a-z])(?=[A-Z])/);
    for (const part of words.flatMap((word) => (widestPx([word.trimEnd()]) > roomPx ? [...word] : word))) {
      if (lines.at(-1) && widestPx([(lines.at(-1) + part).trimEnd()]) > roomPx) lines.push('');
      if (lines.length > MOST_LABEL_LINES) return [...lines.slice(0, MOST_LABEL_LINES - 1), `… (${index + 1})`];
      lines[lines.length - 1] += part;
    }
    return lines;
  });
  return {
    texts: wrapped.map((lines) => lines.join('\n')),
    lines: Math.max(1, ...wrapped.map(({ length }) => length)),
    widthPx: widestPx(wrapped.flat().map((line) => line.trimEnd())),
  };
}

export const percentTick: Format = (share) => `${numberTick(Number((100 * share).toPrecision(10)))}%`;

/** `20k` where that loses nothing, and every digit where ticks are too close for it. */
export const numberTick: Format = (value) => {
  if (Math.abs(value) >= 1e15 || (value !== 0 && Math.abs(value) < 1e-6)) return value.toExponential().replace('+', '');
  const isRound = Math.abs(value) >= 1e4 && Number(value.toPrecision(3)) === value;
  return isRound ? formatCompact(value) : formatNumber(value, 14);
};

export const tickFor = ({ type }: { type: string }): Format => (type === 'proportion' ? percentTick : numberTick);

export function errorText(error: number | undefined, percent: boolean): string | undefined {
  return error ? `±${formatNumber(percent ? 100 * error : error, 2)}${percent ? '%' : ''}` : undefined;
}

/** An estimate and its interval. */
export function estimateRow(
  label: string,
  estimate: Parameters<typeof formatEstimate>[0],
  percent: boolean,
  signed = false,
): Row {
  const { mean, low, high } = estimate;
  return { label, value: mean, low, high, text: formatEstimate(estimate, { percent, signed }).value };
}

/** The least and the greatest of the values, moved apart if they are one. */
export function extentOf(values: (number | null | undefined)[], log = false): [number, number] {
  const known = values.filter((value): value is number => Number.isFinite(value) && (!log || value! > 0));
  if (known.length === 0) return log ? [1, 10] : [0, 1];
  const [least, most] = [known.reduce((a, b) => Math.min(a, b)), known.reduce((a, b) => Math.max(a, b))];
  if (least < most) return [least, most];
  if (log) return [least / 2, most * 2];
  return least === 0 ? [0, 1] : [least - Math.abs(least) / 10, most + Math.abs(most) / 10];
}

/** Equal bins that span the values. */
export function binsOf(values: number[]): Histogram['bins'] {
  const count = Math.min(Math.ceil(2 * Math.sqrt(values.length)), MOST_BINS);
  const [from, to] = extentOf(values);
  const width = (to - from) / count;
  const counts = new Array<number>(count).fill(0);
  for (const value of values) counts[Math.min(Math.floor((value - from) / width), count - 1)]!++;
  return { from, width, counts };
}
