import { parseAmount } from '../../../core/input/amount.ts';
import { InputError } from '../../../core/input/errors.ts';

export const MOST_CELLS_A_SIDE = 4096;

/** A column and a row, counted from 0 at the top left; or, where it says so, a position in pixels. */
export interface Point {
  x: number;
  y: number;
}

/** A tile map. Everything beyond its edges counts as wall. */
export interface Grid {
  readonly width: number;
  readonly height: number;
  /** Row by row: 0 for floor, 1 for a wall. */
  readonly walls: Uint8Array;
}

/** A grid of up to 4,096 × 4,096 cells, with a wall wherever `isWallAt` says so; by default with none. */
export function createGrid(width: number, height: number, isWallAt?: (x: number, y: number) => boolean): Grid {
  checkSize(width, height);
  const walls = new Uint8Array(width * height);
  for (let y = 0; isWallAt && y < height; y++) {
    for (let x = 0; x < width; x++) walls[y * width + x] = isWallAt(x, y) ? 1 : 0;
  }
  return { width, height, walls };
}

export function checkGrid(grid: Grid): void {
  if (!(grid?.walls instanceof Uint8Array) || grid.walls.length !== grid.width * grid.height) {
    throw new InputError('a grid needs a width, a height and a Uint8Array of width × height walls');
  }
  checkSize(grid.width, grid.height);
}

function checkSize(width: number, height: number): void {
  parseAmount('the width of a map', width, 1, MOST_CELLS_A_SIDE);
  parseAmount('the height of a map', height, 1, MOST_CELLS_A_SIDE);
}

export function isOnGrid({ width, height }: Grid, x: number, y: number): boolean {
  return x >= 0 && x < width && y >= 0 && y < height && (x | 0) === x && (y | 0) === y;
}

export function checkOnGrid(grid: Grid, x: number, y: number): void {
  if (isOnGrid(grid, x, y)) return;
  throw new InputError(
    `${x},${y} is not a cell of the map, which runs from 0,0 to ${grid.width - 1},${grid.height - 1}`,
  );
}

/** Whether this cell is a wall or off the map. */
export function isWall(grid: Grid, x: number, y: number): boolean {
  return !isOnGrid(grid, x, y) || grid.walls[y * grid.width + x] !== 0;
}

/** A new grid whose floor is the cells that can be the top left corner of a body `size` cells square. */
export function gridForBody(grid: Grid, size: number): Grid {
  const { width, height } = grid;
  const walls = grid.walls.slice();
  if (size === 1) return { width, height, walls };
  // The largest clear square at a cell is one more than the least of those east, south and south-east of it.
  const squares = new Uint16Array(width + 1);
  for (let y = height - 1; y >= 0; y--) {
    for (let x = width - 1, southEast = 0; x >= 0; x--) {
      const south = squares[x]!;
      squares[x] = walls[y * width + x] ? 0 : 1 + Math.min(south, squares[x + 1]!, southEast);
      walls[y * width + x] = squares[x]! < size ? 1 : 0;
      southEast = south;
    }
  }
  return { width, height, walls };
}
