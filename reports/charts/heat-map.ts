import * as Plot from '@observablehq/plot';
import { decimalsFor, formatAmount, formatCompact, formatPercent } from '../../sim/core/text/numbers.ts';
import type { Layout } from './axes.ts';
import type { Format, HeatCell, HeatMap } from './chart.ts';
import { COLORS, errorText, extentOf, type Key, LINE_PX, widestPx, wrapLabels } from './figure.ts';
import { rasterMark } from './raster.ts';

const SHADES = 9;
const ROW_PX = 34;
const MOST_LABELLED_ROWS = 12;
const MOST_TURNED_PX = 130;
const DIGITS_OF_THE_SPREAD = 3;
const LEAST_COMPACT = 1e5;
/** A deck of cards fits. */
const MOST_CELLS_A_SIDE = 56;
const SHADE_COLORS = Array.from({ length: SHADES }, (_, shade) => {
  return `color-mix(in oklab, var(--heat-high) ${(100 * shade) / (SHADES - 1)}%, var(--heat-low))`;
});

/** Cells too small to see are averaged with their neighbours. */
export function heatMap({ cells, x, y, percent }: HeatMap): { layout: Layout; legend: Key[] } {
  const [columns, rows] = [x, y].map(({ values }) => Math.min(values.length, MOST_CELLS_A_SIDE)) as [number, number];
  const [sums, counts] = [new Float64Array(columns * rows), new Float64Array(columns * rows)];
  for (const { column, row, value } of cells) {
    const top = rows - 1 - Math.floor((row * rows) / y.values.length);
    const place = top * columns + Math.floor((column * columns) / x.values.length);
    sums[place]! += value;
    counts[place]!++;
  }
  const means = [...sums].map((sum, place) => sum / counts[place]!);
  const [least, most] = extentOf(means);
  const format = formatApart(least, most, percent);
  const shadeOf = (value: number) => Math.round(((value - least) / (most - least)) * (SHADES - 1));
  const raster = { columns, rows, shades: means.map((mean) => (Number.isNaN(mean) ? -1 : shadeOf(mean))) };
  const legend = [0, 2, 4, 6, 8].map((shade) => ({
    label: format(least + ((most - least) * shade) / (SHADES - 1)),
    color: SHADE_COLORS[shade]!,
  }));

  const layout: Layout = (widthPx) => {
    const down = wrapLabels(y.values, widthPx * 0.35);
    const marginLeft = down.widthPx + 10;
    const isShort = rows <= MOST_LABELLED_ROWS;
    const rowPx = Math.max(ROW_PX, down.lines * LINE_PX + 6);
    const plotHeightPx = isShort ? Math.max(rows * rowPx, 90) : MOST_LABELLED_ROWS * rowPx;
    const plotWidthPx = widthPx - marginLeft - 8;
    const columnPx = plotWidthPx / x.values.length;
    const fits = (texts: string[]) => widestPx(texts) + 4 <= columnPx;
    // Numbers can be thinned out, where every word is needed.
    const isTurned = !fits(x.values) && x.values.some((value) => Number.isNaN(Number(value)));
    const across = wrapLabels(x.values, isTurned ? MOST_TURNED_PX : Infinity);
    const [alongPx, belowPx] = isTurned ? [across.lines * LINE_PX, across.widthPx] : [across.widthPx + 4, LINE_PX];
    const [xTitle, yTitle] = [wrapLabels([x.label], plotWidthPx), wrapLabels([y.label], widthPx - 8)];
    const [marginTop, marginBottom] = [8 + yTitle.lines * LINE_PX, 12 + belowPx + xTitle.lines * LINE_PX];
    const hasValues = isShort && fits(cells.map(({ value }) => format(value)));
    const hasErrors = hasValues && fits(cells.map(({ error }) => errorText(error, percent) ?? ''));
    const textOf = ({ value, error }: HeatCell) =>
      [format(value), hasErrors && errorText(error, percent)].filter(Boolean).join('\n');
    return {
      height: plotHeightPx + marginTop + marginBottom,
      marginTop,
      marginLeft,
      marginRight: 8,
      marginBottom,
      x: { domain: [-0.5, x.values.length - 0.5] },
      y: { domain: [-0.5, y.values.length - 0.5] },
      marks: [
        rasterMark({ ...raster, colors: SHADE_COLORS }),
        Plot.axisX(spaced(x.values, plotWidthPx / alongPx), {
          ...axisText(across.texts, xTitle.texts[0]!),
          ...(isTurned && { tickRotate: -90, textAnchor: 'end', lineAnchor: 'middle' }),
          labelAnchor: 'center',
          labelOffset: marginBottom - 4,
        }),
        Plot.axisY(spaced(y.values, plotHeightPx / (down.lines * LINE_PX + 6)), {
          ...axisText(down.texts, yTitle.texts[0]!),
          labelAnchor: 'top',
        }),
        Plot.text(hasValues ? cells : [], {
          lineHeight: LINE_PX / 12,
          x: 'column',
          y: 'row',
          text: textOf,
          fill: ({ value }) => (shadeOf(value) > SHADES / 2 ? COLORS.card : COLORS.ink),
        }),
      ],
    };
  };
  return { layout, legend };
}

/** With enough digits to tell values apart: 99.86% from 99.97%, and 10,008 from 10,018. */
function formatApart(least: number, most: number, percent: boolean): Format {
  const scale = percent ? 100 : 1;
  const decimals = decimalsFor(scale * (most - least), DIGITS_OF_THE_SPREAD);
  const magnitude = Math.max(-least, most);
  if (magnitude >= LEAST_COMPACT && most - least > magnitude / 2 && !percent) return formatCompact;
  return (value) => (percent ? formatPercent : formatAmount)(value, decimals);
}

function spaced(values: string[], room: number): number[] {
  const stride = Math.ceil(values.length / room);
  return [...values.keys()].filter((index) => index % stride === 0);
}

function axisText(texts: string[], label: string) {
  const tickFormat = (index: number) => texts[index]!;
  return { label, labelArrow: false, tickSize: 0, tickPadding: 6, tickFormat, lineHeight: LINE_PX / 12 };
}
