import * as fc from 'fast-check';
import { parseAmount } from '../../sim/input/amount.ts';
import { drawGrid } from '../../sim/path/draw-grid.ts';
import { createGrid, type Point } from '../../sim/path/grid.ts';

export interface GridOptions {
  /** In cells. Default: 1. */
  minSide?: number;
  /** Default: 16, and at most 256. */
  maxWidth?: number;
  /** Default: 16, and at most 256. */
  maxHeight?: number;
}

export interface PathQuery {
  /** For `parseMap`. */
  map: string;
  from: Point;
  to: Point;
}

const DEFAULT_SIDE = 16;
const MOST_SIDE = 256;
const CELLS_PER_STROKE = 5;

/** A map as rows of `.` and `#`, which `parseMap` reads. It shrinks to fewer and shorter walls, then to a smaller map. */
export function anyGrid(options: GridOptions = {}): fc.Arbitrary<string> {
  const min = parseAmount('minSide', options.minSide ?? 1, 1, MOST_SIDE);
  const [maxWidth, maxHeight] = (['maxWidth', 'maxHeight'] as const).map((name) =>
    parseAmount(name, options[name] ?? Math.max(DEFAULT_SIDE, min), min, MOST_SIDE),
  ) as [number, number];
  const length = fc.oneof({ withCrossShrink: true }, fc.constant(1), fc.integer({ min: 1, max: 8 }));
  const stroke = fc.tuple(anyCell(), length, fc.boolean());
  const strokes = fc.array(stroke, { maxLength: Math.ceil((maxWidth * maxHeight) / CELLS_PER_STROKE), size: 'max' });
  return fc
    .tuple(strokes, fc.integer({ min, max: maxWidth }), fc.integer({ min, max: maxHeight }))
    .map(([strokes, width, height]) => {
      const grid = createGrid(width, height);
      for (const [[x, y], length, isUpright] of strokes.slice(0, Math.ceil((width * height) / CELLS_PER_STROKE))) {
        for (let step = 0; step < length; step++) {
          const [column, row] = isUpright ? [x, y + step] : [x + step, y];
          grid.walls[(row % height) * width + (column % width)] = 1;
        }
      }
      return drawGrid(grid).join('\n');
    });
}

/** A map and two of its cells, which are mostly floor and need not be joined by a path. */
export function anyPathQuery(options: GridOptions = {}): fc.Arbitrary<PathQuery> {
  const staysOnFloor = fc.nat(7).map((eighth) => eighth < 7);
  return fc.tuple(anyCell(), anyCell(), anyGrid(options), staysOnFloor).map(([start, goal, text, staysOnFloor]) => {
    const rows = text.split('\n').map((row) => [...row]);
    const [from, to] = [start, goal].map(([x, y]) => ({ x: x % rows[0]!.length, y: y % rows.length })) as [
      Point,
      Point,
    ];
    if (staysOnFloor) for (const { x, y } of [from, to]) rows[y]![x] = '.';
    return { map: rows.map((row) => row.join('')).join('\n'), from, to };
  });
}

/** Wraps round onto a map of any size, so that the size can shrink apart from it. */
function anyCell(): fc.Arbitrary<[number, number]> {
  return fc.noBias(fc.tuple(fc.nat(MOST_SIDE - 1), fc.nat(MOST_SIDE - 1)));
}
