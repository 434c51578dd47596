import * as Plot from '@observablehq/plot';
import type { Grid, Point } from '../../sim/engines/path/maps/grid.ts';
import { shrinkGrid } from '../../sim/engines/path/maps/sketch.ts';
import { type Chart, COLORS } from './figure.ts';
import { type Raster, rasterMark } from './raster.ts';

export interface Spot extends Point {
  color: string;
  /** From 0 to 1; it sets the area of the dot. Default: the size of a cell. */
  weight?: number;
}

const MOST_HEIGHT_PX = 400;
const LEAST_DOT_PX = 2;

/** Walls, with dots and paths over them. Positions are cells of `map`, which is larger than a grid that was shrunk. */
export function mapChart(grid: Grid, spots: Spot[], paths: Point[][] = [], map: Omit<Grid, 'walls'> = grid): Chart {
  const { width: columns, height: rows, walls } = shrinkGrid(grid);
  const raster = { columns, rows, shades: Int8Array.from(walls, (wall) => wall - 1) };
  return shadedMapChart(raster, [COLORS.wall], spots, paths, map);
}

/** The same for ground of several `colors`. */
export function shadedMapChart(
  raster: Raster,
  colors: string[],
  spots: Spot[],
  paths: Point[][],
  map: Omit<Grid, 'walls'>,
): Chart {
  return (widthPx) => {
    const cellPx = Math.min(widthPx / map.width, MOST_HEIGHT_PX / map.height);
    const margin = (widthPx - cellPx * map.width) / 2;
    const radiusPx = ({ weight }: Spot) =>
      weight === undefined
        ? Math.max(0.4 * cellPx, 3.5)
        : Math.max(Math.sqrt(weight) * Math.max(0.75 * cellPx, 8), LEAST_DOT_PX);
    const opacity = ({ weight }: Spot) => (weight === undefined ? 1 : 0.7);
    return {
      height: Math.max(cellPx * map.height, 8),
      margin: 0,
      marginLeft: margin,
      marginRight: margin,
      x: { domain: [-0.5, map.width - 0.5], axis: null },
      y: { domain: [map.height - 0.5, -0.5], axis: null },
      r: { type: 'identity' },
      opacity: { type: 'identity' },
      marks: [
        Plot.frame({ fill: 'var(--floor)', stroke: COLORS.wall }),
        rasterMark(raster, colors),
        paths.map((path) => Plot.line(path, { x: 'x', y: 'y', stroke: COLORS.main, strokeWidth: 2 })),
        Plot.dot(spots, { x: 'x', y: 'y', r: radiusPx, fill: 'color', fillOpacity: opacity, sort: null }),
      ],
    };
  };
}
