import type { Grid } from '../path/grid.ts';

export interface Regions {
  /** For each cell: 0 in a wall, or a number that it shares with all the cells that it can reach. */
  readonly labels: Int32Array;
  /** Every floor cell. */
  readonly floor: Int32Array;
  /** The cells of the largest region. */
  readonly largest: Int32Array;
}

/** No path cuts a corner, so the cells that a path can join are those joined by their sides. */
export function findRegions({ width, walls }: Grid): Regions {
  const labels = new Int32Array(walls.length);
  const queue = new Int32Array(walls.length);
  let label = 0;
  let end = 0;
  let largestStart = 0;
  let largestEnd = 0;
  const visit = (cell: number) => {
    if (walls[cell] !== 0 || labels[cell] !== 0) return;
    labels[cell] = label;
    queue[end++] = cell;
  };
  for (let seed = 0; seed < walls.length; seed++) {
    if (walls[seed] !== 0 || labels[seed] !== 0) continue;
    const start = end;
    label++;
    visit(seed);
    for (let next = start; next < end; next++) {
      const cell = queue[next]!;
      const x = cell % width;
      if (x > 0) visit(cell - 1);
      if (x < width - 1) visit(cell + 1);
      if (cell >= width) visit(cell - width);
      if (cell + width < walls.length) visit(cell + width);
    }
    if (end - start > largestEnd - largestStart) [largestStart, largestEnd] = [start, end];
  }
  return { labels, floor: queue.subarray(0, end), largest: queue.subarray(largestStart, largestEnd) };
}
