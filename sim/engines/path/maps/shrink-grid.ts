import { createGrid, type Grid } from './grid.ts';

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
