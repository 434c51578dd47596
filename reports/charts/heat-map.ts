import * as Plot from '@observablehq/plot';
import { decimalsFor, formatAmount, formatCompact, formatPercent } from '../../sim/core/text/numbers.ts';
import type { Layout } from './axes.ts';
import type { Format, HeatAxis, HeatCell, HeatMap } from './chart.ts';
import { COLORS, errorText, extentOf, fitText, type Key, widestPx } from './figure.ts';
import { rasterMark } from './raster.ts';

const SHADES = 9;
const ROW_PX = 34;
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
    const marginLeft = Math.min(widestPx(y.values), widthPx * 0.3) + 10;
    const [plotWidthPx, plotHeightPx] = [widthPx - marginLeft - 8, Math.min(Math.max(rows * ROW_PX, 90), 9 * ROW_PX)];
    const xTextPx = Math.min(widestPx(x.values), Math.max(plotWidthPx / columns - 8, 70));
    const roomy =
      y.values.length <= 12 && x.values.length * (widestPx(legend.map(({ label }) => label)) + 8) <= plotWidthPx;
    const textOf = ({ value, error }: HeatCell) =>
      [format(value), plotHeightPx / rows >= ROW_PX && errorText(error, percent)].filter(Boolean).join('\n');
    return {
      height: plotHeightPx + 62,
      marginTop: 22,
      marginLeft,
      marginRight: 8,
      marginBottom: 40,
      x: { domain: [-0.5, x.values.length - 0.5] },
      y: { domain: [-0.5, y.values.length - 0.5] },
      marks: [
        rasterMark({ ...raster, colors: SHADE_COLORS }),
        Plot.axisX(spaced(x, plotWidthPx / (xTextPx + 8)), {
          ...axisText(x, xTextPx, widthPx),
          labelAnchor: 'center',
          labelOffset: 36,
        }),
        Plot.axisY(spaced(y, plotHeightPx / 20), { ...axisText(y, marginLeft - 10, widthPx), labelAnchor: 'top' }),
        Plot.text(roomy ? cells : [], {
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

function spaced({ values }: HeatAxis, room: number): number[] {
  const stride = Math.ceil(values.length / room);
  return [...values.keys()].filter((index) => index % stride === 0);
}

function axisText({ label, values }: HeatAxis, tickPx: number, labelPx: number) {
  const tickFormat = (index: number) => fitText(values[index]!, tickPx);
  return { label: fitText(label, labelPx), labelArrow: false, tickSize: 0, tickPadding: 6, tickFormat };
}
