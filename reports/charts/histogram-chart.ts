import * as Plot from '@observablehq/plot';
import { type Axis, extentOf, frameOf } from './axes.ts';
import { type Chart, COLORS, percentTick } from './figure.ts';

export interface Bins {
  from: number;
  width: number;
  counts: number[];
}

const MOST_BINS = 30;

/** The share in each bin, with a line at `marked`. */
export function histogramChart({ from, width, counts }: Bins, marked: number | null, x: Axis): Chart {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const bins = counts.map((count, index) => ({
    x1: from + index * width,
    x2: from + (index + 1) * width,
    y: count / total,
  }));
  const xDomain = extentOf([from, from + counts.length * width]);
  const yDomain = extentOf([0, ...bins.map(({ y }) => y)]);
  return (widthPx) => {
    const { margins, axes } = frameOf(widthPx, x, xDomain, { format: percentTick }, yDomain);
    const inset = widthPx / counts.length > 6 ? 0.5 : 0;
    return {
      height: widthPx > 600 ? 220 : 170,
      ...margins,
      x: { domain: xDomain },
      y: { domain: yDomain },
      marks: [
        axes,
        Plot.rectY(
          bins.filter(({ y }) => y > 0),
          { x1: 'x1', x2: 'x2', y: 'y', fill: COLORS.main, fillOpacity: 0.8, insetLeft: inset, insetRight: inset },
        ),
        Plot.ruleY([0], { strokeOpacity: 0.5 }),
        Plot.ruleX([marked], { stroke: COLORS.accent, strokeWidth: 2 }),
      ],
    };
  };
}

/** Equal bins that span the values. */
export function binsOf(values: number[]): Bins {
  const count = Math.min(Math.ceil(2 * Math.sqrt(values.length)), MOST_BINS);
  const [from, to] = extentOf(values);
  const width = (to - from) / count;
  const counts = new Array<number>(count).fill(0);
  for (const value of values) counts[Math.min(Math.floor((value - from) / width), count - 1)]!++;
  return { from, width, counts };
}
