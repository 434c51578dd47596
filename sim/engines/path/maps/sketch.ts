import { checkGrid, createGrid, type Grid } from './grid.ts';

const MOST_CELLS_A_SIDE = 128;

/** A grid small enough for a picture: a large one is cut into blocks, each a wall if most of its cells are. */
export function shrinkGrid({ width, height, walls }: Grid): Grid {
  const shrink = Math.min(1, MOST_CELLS_A_SIDE / Math.max(width, height));
  const [columns, rows] = [Math.ceil(width * shrink), Math.ceil(height * shrink)];
  const votes = new Int32Array(columns * rows);
  for (let y = 0; y < height; y++) {
    const rowStart = Math.floor((y * rows) / height) * columns;
    for (let x = 0; x < width; x++)
      votes[rowStart + Math.floor((x * columns) / width)]! += walls[y * width + x] ? 1 : -1;
  }
  return createGrid(columns, rows, (x, y) => votes[y * columns + x]! >= 0);
}

/** A map in characters: `#` for a wall, `x` for floor that is sealed off, `.` for other floor. */
export interface Sketch {
  /** A character stands for a square this many cells wide. */
  step: number;
  rows: string[];
}

/**
 * Fits a map in so many characters. A square is a wall if it holds enough wall to run across it, so that thin walls
 * stay in sight, unless it holds sealed floor.
 */
export function sketchOf(
  width: number,
  height: number,
  charAt: (x: number, y: number) => string,
  most: { width: number; height: number },
): Sketch {
  const step = Math.ceil(Math.max(width / most.width, height / most.height));
  const squareAt = (left: number, top: number): string => {
    const [right, bottom] = [Math.min(left + step, width), Math.min(top + step, height)];
    let walls = 0;
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const character = charAt(x, y);
        if (character === 'x') return character;
        if (character === '#') walls++;
      }
    }
    return walls >= Math.min(right - left, bottom - top) ? '#' : '.';
  };
  const rows = Array.from({ length: Math.ceil(height / step) }, (_, row) => {
    return Array.from({ length: Math.ceil(width / step) }, (_, column) => squareAt(column * step, row * step)).join('');
  });
  return { step, rows };
}

export const MOST_DRAWN = { width: 76, height: 60 };

/** The grid as rows of `#` and `.`, which `parseMap` reads back. `markAt` may put another character on any cell. */
export function drawGrid(grid: Grid, markAt?: (x: number, y: number) => string | undefined): string[] {
  checkGrid(grid);
  const { width, height, walls } = grid;
  return Array.from({ length: height }, (_, y) => {
    return Array.from({ length: width }, (_, x) => markAt?.(x, y) ?? (walls[y * width + x] ? '#' : '.')).join('');
  });
}
