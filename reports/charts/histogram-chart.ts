import * as Plot from '@observablehq/plot';
import { frameOf, type Layout } from './axes.ts';
import type { Histogram } from './chart.ts';
import { COLORS, extentOf, percentTick } from './figure.ts';

export function histogramChart({ bins: { from, width, counts }, marked = null, ...x }: Histogram): Layout {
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
