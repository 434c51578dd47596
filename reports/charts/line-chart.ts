import * as Plot from '@observablehq/plot';
import { frameOf, type Layout } from './axes.ts';
import type { LineChart, LinePoint } from './chart.ts';
import { COLORS, extentOf, SERIES_COLORS } from './figure.ts';

const MOST_POINTS = 150;
const MOST_DOTS = 30;
// So that a line which lies on another does not hide it.
const DASHES = ['none', '6 6', '1 4', '10 4'];

export function lineChart({ series: given, x, y, reference, reach = [] }: LineChart): Layout {
  const series = given.map((points) => thinned(points.toSorted((a, b) => a.x - b.x)));
  const all = series.flat();
  const xDomain = extentOf(
    all.map((point) => point.x),
    x.log,
  );
  const yDomain = extentOf([...all.flatMap(({ mean, low, high }) => [mean, low, high]), reference, ...reach]);
  return (widthPx) => {
    const { margins, axes } = frameOf(widthPx, x, xDomain, y, yDomain);
    return {
      height: widthPx > 600 ? 260 : 200,
      ...margins,
      x: { type: x.log ? 'log' : 'linear', domain: xDomain, inset: 4 },
      y: { domain: yDomain, inset: 4 },
      marks: [
        axes,
        series.map((points, index) => seriesMarks(points, index)),
        reference === undefined ? null : Plot.ruleY([reference], { stroke: COLORS.accent, strokeWidth: 1.5 }),
      ],
    };
  };
}

function seriesMarks(points: LinePoint[], order: number): Plot.Markish[] {
  const color = SERIES_COLORS[order];
  const alone = (index: number) => [index - 1, index + 1].every((beside) => (points[beside]?.mean ?? null) === null);
  const lone = points.filter((_, index) => alone(index));
  return [
    Plot.areaY(points, { x: 'x', y1: 'low', y2: 'high', fill: color, fillOpacity: 0.2 }),
    Plot.ruleX(lone, { x: 'x', y1: 'low', y2: 'high', stroke: color }),
    Plot.line(points, { x: 'x', y: 'mean', stroke: color, strokeWidth: 2, strokeDasharray: DASHES[order] }),
    Plot.dot(points.length <= MOST_DOTS ? points : lone, { x: 'x', y: 'mean', r: 2.5, fill: color }),
  ];
}

/** Merges neighbours where there are more than can be told apart. The band still covers every interval. */
function thinned(points: LinePoint[]): LinePoint[] {
  const size = Math.ceil(points.length / MOST_POINTS);
  if (size <= 1) return points;
  return Array.from({ length: Math.ceil(points.length / size) }, (_, index) => {
    const group = points.slice(index * size, (index + 1) * size);
    const merge = (field: keyof LinePoint, combine: (...values: number[]) => number) => {
      const known = group.flatMap((point) => point[field] ?? []);
      return known.length > 0 ? combine(...known) : null;
    };
    return {
      x: merge('x', meanOf)!,
      mean: merge('mean', meanOf),
      low: merge('low', Math.min),
      high: merge('high', Math.max),
    };
  });
}

const meanOf = (...values: number[]) => values.reduce((sum, value) => sum + value / values.length, 0);
