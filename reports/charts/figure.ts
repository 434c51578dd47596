import type { PlotOptions } from '@observablehq/plot';
import stringWidth from 'fast-string-width';
import { formatCompact, formatNumber } from '../../sim/core/text/numbers.ts';
import { visibleText } from '../render/visible-text.ts';

/** A chart, laid out for whatever width it is asked for. */
export type Chart = (widthPx: number) => PlotOptions;
export type Format = (value: number) => string;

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
  plot: Chart;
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

export function widestPx(texts: string[]): number {
  const extraPx = (text: string) => (text.match(/[A-Zmw%]/g)?.length ?? 0) * BROAD_EXTRA_PX;
  return Math.max(0, ...texts.map((text) => CHARACTER_PX * stringWidth(visibleText(text)) + extraPx(text)));
}

/** A user's text, made visible and cut to fit. */
export function fitText(text: string, roomPx: number): string {
  if (widestPx([text]) <= roomPx) return visibleText(text);
  const characters = [...visibleText(text)].slice(0, Math.max(1, roomPx / CHARACTER_PX));
  while (characters.length > 1 && widestPx([`${characters.join('')}…`]) > roomPx) characters.pop();
  return `${characters.join('')}…`;
}

export const percentTick: Format = (share) => `${numberTick(Number((100 * share).toPrecision(10)))}%`;

/** `20k` where that loses nothing, and every digit where ticks are too close for it. */
export const numberTick: Format = (value) => {
  if (Math.abs(value) >= 1e15 || (value !== 0 && Math.abs(value) < 1e-6)) return value.toExponential().replace('+', '');
  const isRound = Math.abs(value) >= 1e4 && Number(value.toPrecision(3)) === value;
  return isRound ? formatCompact(value) : formatNumber(value, 14);
};
