import * as Plot from '@observablehq/plot';
import type { Grid } from '../../sim/engines/path/maps/grid.ts';
import { shrinkGrid } from '../../sim/engines/path/maps/sketch.ts';
import { type Layout, scaleOf } from './axes.ts';
import type { MapChart, Raster, Spot } from './chart.ts';
import { COLORS, widestPx } from './figure.ts';
import { rasterMark } from './raster.ts';

const MOST_HEIGHT_PX = 400;
const LEAST_DOT_PX = 2;
const TICK_PX = 56;
const [MARGIN_TOP, MARGIN_RIGHT] = [22, 14];

function wallsOf(grid: Grid): Raster {
  const { width: columns, height: rows, walls } = shrinkGrid(grid);
  return { columns, rows, shades: Int8Array.from(walls, (wall) => wall - 1), colors: [COLORS.wall] };
}

/** Counted from the top left, as the tables count cells. */
function coordinates(cells: number, cellPx: number): number[] {
  return scaleOf([0, Math.max(cells - 1, 0.5)], Math.ceil((cells * cellPx) / TICK_PX), { format: String, whole: true });
}

export function mapChart({ ground, size: map, spots, paths = [] }: MapChart): Layout {
  const raster = 'walls' in ground ? wallsOf(ground) : ground;
  return (widthPx) => {
    const labelPx = widestPx([String(map.height)]) + 10;
    const roomPx = widthPx - labelPx - MARGIN_RIGHT;
    const cellPx = Math.min(roomPx / map.width, MOST_HEIGHT_PX / map.height);
    const margin = (roomPx - cellPx * map.width) / 2;
    const ticks = { text: String, tickSize: 4, label: null };
    const radiusPx = ({ weight }: Spot) =>
      weight === undefined
        ? Math.max(0.4 * cellPx, 3.5)
        : Math.max(Math.sqrt(weight) * Math.max(0.75 * cellPx, 8), LEAST_DOT_PX);
    const opacity = ({ weight }: Spot) => (weight === undefined ? 1 : 0.7);
    return {
      height: Math.max(cellPx * map.height, 16) + MARGIN_TOP + 6,
      marginTop: MARGIN_TOP,
      marginBottom: 6,
      marginLeft: margin + labelPx,
      marginRight: margin + MARGIN_RIGHT,
      x: { domain: [-0.5, map.width - 0.5] },
      y: { domain: [map.height - 0.5, -0.5] },
      r: { type: 'identity' },
      opacity: { type: 'identity' },
      marks: [
        Plot.frame({ fill: 'var(--floor)', stroke: COLORS.wall }),
        Plot.axisX(coordinates(map.width, cellPx), { ...ticks, anchor: 'top' }),
        Plot.axisY(coordinates(map.height, cellPx), ticks),
        rasterMark(raster),
        paths.map((path) => Plot.line(path, { x: 'x', y: 'y', stroke: COLORS.main, strokeWidth: 2 })),
        Plot.dot(spots, { x: 'x', y: 'y', r: radiusPx, fill: 'color', fillOpacity: opacity, sort: null }),
      ],
    };
  };
}
