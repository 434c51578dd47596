import { checkGrid, type Grid } from './grid.ts';

/** The grid as rows of `#` and `.`, which `parseMap` reads back. `markAt` may put another character on any cell. */
export function drawGrid(grid: Grid, markAt?: (x: number, y: number) => string | undefined): string[] {
  checkGrid(grid);
  const { width, height, walls } = grid;
  return Array.from({ length: height }, (_, y) => {
    return Array.from({ length: width }, (_, x) => markAt?.(x, y) ?? (walls[y * width + x] ? '#' : '.')).join('');
  });
}
