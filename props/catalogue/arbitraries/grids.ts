import * as fc from 'fast-check';
import { parseAmount } from '../../../sim/core/input/amount.ts';
import { checkOptions } from '../../../sim/core/input/check-options.ts';
import type { Point } from '../../../sim/engines/path/maps/grid.ts';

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

interface Drawing extends Omit<PathQuery, 'map'> {
  rows: string[][];
}

const DEFAULT_SIDE = 16;
const MOST_SIDE = 256;
const MOST_WALL_PERCENT = 50;
const LONGEST_STROKE = 8;

/** A map as rows of `.` and `#`, which `parseMap` reads. It shrinks by losing rows, columns and walls. */
export function anyGrid(options: GridOptions = {}): fc.Arbitrary<string> {
  checkOptions('anyGrid', options, 'minSide maxWidth maxHeight');
  return anyPathQuery(options).map(({ map }) => map);
}

/** A map and two of its cells, which are mostly floor and need not be joined by a path. */
export function anyPathQuery(options: GridOptions = {}): fc.Arbitrary<PathQuery> {
  checkOptions('anyPathQuery', options, 'minSide maxWidth maxHeight');
  const minSide = parseAmount('minSide', options.minSide ?? 1, 1, MOST_SIDE);
  const most = (name: keyof GridOptions) =>
    parseAmount(name, options[name] ?? Math.max(DEFAULT_SIDE, minSide), minSide, MOST_SIDE);
  return new DrawingArbitrary({ minSide, maxWidth: most('maxWidth'), maxHeight: most('maxHeight') }).map(
    ({ rows, from, to }) => ({ map: rows.map((row) => row.join('')).join('\n'), from: { ...from }, to: { ...to } }),
  );
}

/** Shrinks the picture itself. Shrinking a width or a list of walls would redraw the map, and lose the failure. */
class DrawingArbitrary extends fc.Arbitrary<Drawing> {
  readonly #sizes: Required<GridOptions>;

  constructor(sizes: Required<GridOptions>) {
    super();
    this.#sizes = sizes;
  }

  generate(random: fc.Random): fc.Value<Drawing> {
    const { minSide, maxWidth, maxHeight } = this.#sizes;
    const [width, height] = [random.nextInt(minSide, maxWidth), random.nextInt(minSide, maxHeight)];
    const anyCell = () => ({ x: random.nextInt(0, width - 1), y: random.nextInt(0, height - 1) });
    const rows = Array.from({ length: height }, () => Array<string>(width).fill('.'));
    // Short strokes make rubble, and long ones corridors and rooms.
    const longest = random.nextBoolean() ? 1 : LONGEST_STROKE;
    for (let left = (width * height * random.nextInt(0, MOST_WALL_PERCENT)) / 100; left > 0; ) {
      const [cell, along] = [anyCell(), random.nextBoolean() ? 'x' : 'y'] as const;
      for (let length = random.nextInt(1, longest); length > 0 && rows[cell.y]?.[cell.x]; length--, left--) {
        rows[cell.y]![cell.x] = '#';
        cell[along]++;
      }
    }
    const [from, to] = [anyCell(), anyCell()];
    if (random.nextInt(1, 8) > 1) for (const { x, y } of [from, to]) rows[y]![x] = '.';
    return new fc.Value({ rows, from, to }, undefined);
  }

  canShrinkWithoutContext(_value: unknown): _value is Drawing {
    return false;
  }

  shrink(drawing: Drawing): fc.Stream<fc.Value<Drawing>> {
    return fc.stream(simplerDrawings(drawing, this.#sizes.minSide)).map((simpler) => new fc.Value(simpler, undefined));
  }
}

function* simplerDrawings(drawing: Drawing, minSide: number): Generator<Drawing> {
  const { rows } = drawing;
  const sides = { x: rows[0]!.length, y: rows.length };
  for (let count = MOST_SIDE / 2; count >= 1; count /= 2) {
    for (const axis of ['y', 'x'] as const) {
      if (sides[axis] - count < minSide) continue;
      for (let start = sides[axis] - count; start >= 0; start -= count) yield cutOut(drawing, axis, start, count);
    }
  }
  for (const [y, row] of rows.entries()) {
    for (const [x, tile] of row.entries()) if (tile === '#') yield { ...drawing, rows: rows.with(y, row.with(x, '.')) };
  }
}

/** Without `count` rows or columns. A cell that stood in them moves to the line before. */
function cutOut({ rows, from, to }: Drawing, axis: 'x' | 'y', start: number, count: number): Drawing {
  const move = (cell: Point) =>
    cell[axis] < start ? cell : { ...cell, [axis]: Math.max(cell[axis] - count, start - 1, 0) };
  const kept = axis === 'y' ? rows.toSpliced(start, count) : rows.map((row) => row.toSpliced(start, count));
  return { rows: kept, from: move(from), to: move(to) };
}
