import * as Plot from '@observablehq/plot';
import type { Grid } from '../../sim/engines/path/maps/grid.ts';
import { shrinkGrid } from '../../sim/engines/path/maps/sketch.ts';
import type { Layout } from './axes.ts';
import type { MapChart, Raster, Spot } from './chart.ts';
import { COLORS } from './figure.ts';
import { rasterMark } from './raster.ts';

const MOST_HEIGHT_PX = 400;
const LEAST_DOT_PX = 2;

function wallsOf(grid: Grid): Raster {
  const { width: columns, height: rows, walls } = shrinkGrid(grid);
  return { columns, rows, shades: Int8Array.from(walls, (wall) => wall - 1), colors: [COLORS.wall] };
}

export function mapChart({ ground, size: map, spots, paths = [] }: MapChart): Layout {
  const raster = 'walls' in ground ? wallsOf(ground) : ground;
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
        rasterMark(raster),
        paths.map((path) => Plot.line(path, { x: 'x', y: 'y', stroke: COLORS.main, strokeWidth: 2 })),
        Plot.dot(spots, { x: 'x', y: 'y', r: radiusPx, fill: 'color', fillOpacity: opacity, sort: null }),
      ],
    };
  };
}
