import * as Plot from '@observablehq/plot';
import type { Layout } from './axes.ts';
import type { TileChart } from './chart.ts';
import { COLORS } from './figure.ts';

const MOST_TILE_PX = 52;
const DARK_FROM = 0.55;

export function tileChart({ tiles: rows }: TileChart): Layout {
  const tiles = rows.flatMap((row, y) => row.map((tile, x) => ({ ...tile, x, y })));
  type Tile = (typeof tiles)[number];
  const columns = rows[0]!.length;
  const shade = ({ share }: Tile) =>
    share === undefined ? 'none' : `color-mix(in oklab, var(--heat-high) ${Math.round(100 * share)}%, var(--heat-low))`;
  const ink = ({ share }: Tile) => (share === undefined ? COLORS.quiet : share > DARK_FROM ? COLORS.card : COLORS.ink);
  return (widthPx) => {
    const tilePx = Math.min(widthPx / columns, MOST_TILE_PX);
    const fontSize = Math.min(tilePx / 2.6, 13);
    const place = { x: 'x', y: 'y', fill: ink, fontSize };
    return {
      height: rows.length * Math.max(tilePx, 28),
      margin: 0,
      marginRight: widthPx - columns * tilePx,
      x: { type: 'band', axis: null, padding: 0.04, round: false },
      y: { type: 'band', axis: null, padding: 0.04, round: false },
      color: { type: 'identity' },
      marks: [
        Plot.cell(tiles, { x: 'x', y: 'y', fill: shade }),
        Plot.text(tiles, { ...place, text: 'name', dy: -0.55 * fontSize }),
        Plot.text(tiles, { ...place, text: 'text', dy: 0.6 * fontSize, fontWeight: 600 }),
      ],
    };
  };
}
